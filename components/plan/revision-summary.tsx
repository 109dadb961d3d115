import type { ReactNode } from "react";
import { counted, formatCompact, formatMoney } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import type { ClausePrice } from "@/lib/plan-clauses";
import type { PlanChanges } from "@/lib/plan-revision";
import { ExportMenu } from "../results/export-menu";
import { summariseChanges } from "./change-table";
import { explainUnpriced, useClausePrice } from "./clause-prices";
import { isCurrent } from "./use-plan-data";
import type { Planner } from "./use-planner";

function describeFresh(plan: PlanPage, { places, priorityPlaces, impressions, saving, isProven }: ClausePrice): string {
  const about = isProven ? "" : "about ";
  const priority = priorityPlaces > 0 ? ` (${counted(priorityPlaces, "more priority place")})` : "";
  const bought =
    plan.asked.goal === "coverage" ? "" : ` and buy ${formatCompact(plan.impressions + impressions)} impressions`;
  return `A fresh plan would cover ${about}${counted(plan.placesCovered + places, "place")}${priority}${bought} for ${formatMoney(plan.cost - saving, plan.currency)}.`;
}

/** How much a revision changes, beside what a fresh plan would reach. */
export function RevisionSummary({
  plan,
  changes,
  planner,
}: {
  plan: PlanPage;
  changes: PlanChanges;
  planner: Planner;
}): ReactNode {
  const source = planner.isReady ? planner.source : undefined;
  const query = useClausePrice(source, 0);
  const fresh = isCurrent(query) ? query.data?.clauses[0] : undefined;
  return (
    <section aria-label="Revision" className="inset space-y-1! text-xs">
      <div className="flex items-center justify-between gap-2">
        <p className="font-semibold">
          {changes.count > 0 || changes.repriced?.length
            ? summariseChanges(changes)
            : "No changes. Reject billboards, or change the budget or the grids."}
        </p>
        {changes.count > 0 && (
          <ExportMenu label="Vendors' list" source={source && { changes: source }} onExpired={planner.expire} />
        )}
      </div>
      <p className="text-muted">
        {fresh ? describeFresh(plan, fresh) : query.error ? explainUnpriced(query.error) : "Working out a fresh plan…"}{" "}
        <button type="button" className="link underline" onClick={planner.planAfresh}>
          Plan afresh instead
        </button>
      </p>
    </section>
  );
}
