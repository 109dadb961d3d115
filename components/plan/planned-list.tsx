import type { ReactNode } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { listCautions } from "@/lib/describe-offer";
import { isUnconfirmed } from "@/lib/flight";
import { counted, formatMoney } from "@/lib/format";
import type { PlannedBillboard, PlanPage } from "@/lib/plan";
import { billboardRef } from "@/lib/search-result";
import { OfferNotes } from "../results/offer-notes";
import type { Focus } from "../search/use-focus";
import { BillboardChoices } from "./billboard-choices";
import type { Planner } from "./use-planner";

export function PlannedList({ plan, planner, focus }: { plan: PlanPage; planner: Planner; focus: Focus }): ReactNode {
  const added = new Set(plan.changes?.added.map(qualifiedId));
  const describePrice = ({ price, setupPrice }: PlannedBillboard): string =>
    `${formatMoney(price, plan.currency)} in all${setupPrice ? `, with ${formatMoney(setupPrice, plan.currency)} set-up` : ""}`;
  return (
    <ul aria-label="Planned billboards" className="-mx-4">
      {plan.billboards.map((billboard) => {
        const isNew = added.has(qualifiedId(billboard));
        return (
          <li key={billboardRef(billboard)} className="border-t border-line py-1.5 pr-2 pl-4">
            <div className="flex items-center gap-2">
              <button
                type="button"
                className="min-h-6 min-w-0 flex-1 truncate text-left font-medium hover:underline"
                onClick={() => focus.select(billboard, billboardRef(billboard))}
              >
                {billboard.name || billboard.id} {isNew && <span className="text-xs text-good">New</span>}
              </button>
              <BillboardChoices
                billboard={billboard}
                planner={planner}
                cycle={billboard.cycle ?? "4weeks"}
                wasSent={!!plan.changes && !isNew}
              />
            </div>
            <OfferNotes
              facts={[
                counted(billboard.serves, "place"),
                describePrice(billboard),
                billboard.vendor || billboard.dataset,
                billboard.format,
                billboard.market,
              ]}
              cautions={listCautions(isUnconfirmed(plan.asked, billboard), billboard.otherOffers)}
            />
          </li>
        );
      })}
    </ul>
  );
}
