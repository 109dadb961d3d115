import type { ReactNode } from "react";
import { describeChoice, describeRadius } from "@/lib/describe-places";
import { formatCount } from "@/lib/format";
import type { PlanRef, SavedPlan } from "@/lib/saved-plan";
import { likelyUnits } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import { ExportMenu } from "../results/export-menu";
import { Loaded } from "../ui/loaded";
import { ChangeTable, summariseChanges } from "./change-table";
import { describeBudget, describePriority, listFigures } from "./plan-figures";

const toRef = ({ id, revision }: SavedPlan): PlanRef => ({ id, revision });

const listFacts = ({ request, figures }: SavedPlan): [string, string][] => [
  ["Places", `${describeChoice(request)}, within ${describeRadius(request, likelyUnits(request.radiusM))}`],
  ["Budget", describeBudget(request, figures.currency)],
  ["Priority covered", describePriority(figures)],
  ...listFigures(figures),
  ["Billboards", formatCount(figures.billboardCount)],
];

/** Two plans' figures, and the changes that lead from the first to the second. */
export function Comparison({ pair: [first, second] }: { pair: [SavedPlan, SavedPlan] }): ReactNode {
  const plans: [PlanRef, PlanRef] = [toRef(first), toRef(second)];
  const query = useOperation("comparePlans", { plans });
  const right = listFacts(second);
  return (
    <section aria-label="Two plans compared" className="panel overflow-clip">
      <table
        aria-label="Comparison"
        className="w-full table-fixed border-separate border-spacing-x-4 border-spacing-y-2 py-2 text-left break-words"
      >
        <thead>
          <tr className="text-sm">
            <th className="eyebrow w-20 sm:w-28">Compared</th>
            <th>{first.name}</th>
            <th>{second.name}</th>
          </tr>
        </thead>
        <tbody className="align-top">
          {listFacts(first).map(([label, value], row) => {
            const other = right[row]?.[1];
            return (
              (value !== "–" || other !== "–") && (
                <tr key={label}>
                  <th scope="row" className="font-normal text-muted">
                    {label}
                  </th>
                  <td>{value}</td>
                  <td className={other === value ? "" : "font-semibold"}>{other}</td>
                </tr>
              )
            );
          })}
        </tbody>
      </table>
      <div className="border-t border-line px-4 pt-3">
        <Loaded query={query}>
          {({ changes }) => (
            <>
              <div className="flex flex-wrap items-center justify-between gap-2">
                <p className="min-w-0 break-words">
                  From “{first.name}” to “{second.name}”:{" "}
                  <strong className="font-semibold">{summariseChanges(changes)}</strong>
                </p>
                {changes.count > 0 && <ExportMenu label="Vendors' list" source={{ comparison: plans }} />}
              </div>
              <div>
                <ChangeTable changes={changes} currencies={[first.figures.currency, second.figures.currency]} />
              </div>
            </>
          )}
        </Loaded>
      </div>
    </section>
  );
}
