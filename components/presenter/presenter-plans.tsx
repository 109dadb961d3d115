"use client";

import { Presentation } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { counted, formatCount, formatStamp } from "@/lib/format";
import type { PresentablePlan } from "@/lib/saved-plan";
import { useOperation } from "../data/use-operation";
import { LinkList } from "../links/link-list";
import { Loaded } from "../ui/loaded";
import { PageScreen } from "../ui/page-screen";

/** The Plans page for someone who may see no rate. */
export function PresenterPlans(): ReactNode {
  const plans = useOperation("presentablePlans", {}, { isLive: true });
  return (
    <PageScreen>
      <Loaded query={plans}>
        {({ plans: all }) => (
          <section aria-label="Saved plans" className="panel">
            <h2 className="eyebrow px-4 py-3">Saved plans</h2>
            {all.length === 0 && <p className="border-t border-line p-4 text-muted">No planner has saved one yet.</p>}
            <ul>
              {all.map((plan) => (
                <PlanRow key={plan.id} plan={plan} />
              ))}
            </ul>
          </section>
        )}
      </Loaded>
      <LinkList />
    </PageScreen>
  );
}

function PlanRow({ plan }: { plan: PresentablePlan }): ReactNode {
  const query = new URLSearchParams({ plan: plan.id, revision: String(plan.revision), units: plan.units });
  const theme = useSearchParams().get("theme");
  if (theme) query.set("theme", theme);
  return (
    <li className="flex items-center gap-2 border-t border-line px-4 py-3">
      <div className="min-w-0 flex-1 break-words">
        <h3 className="text-sm font-semibold">{plan.name}</h3>
        <p>
          {formatCount(plan.placesCovered)} of {counted(plan.places, "place")} covered ·{" "}
          {counted(plan.billboardCount, "billboard")}
        </p>
        <p className="text-xs text-muted">
          Saved {formatStamp(plan.savedAt, plan.savedBy)}
          {plan.synthetic && " · synthetic"}
        </p>
      </div>
      <a className="button" aria-label={`Present ${plan.name}`} href={`/present?${query}`}>
        <Presentation /> Present
      </a>
    </li>
  );
}
