import { type ReactNode, useEffect, useRef } from "react";
import { compareFigures } from "@/lib/compare-figures";
import { describeChoice, describeRadius } from "@/lib/describe-places";
import { planLink } from "@/lib/map-link";
import type { PlanRef, SavedPlan } from "@/lib/saved-plan";
import { likelyUnits } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import { ExportMenu } from "../results/export-menu";
import { FailureNotice } from "../ui/failure-notice";
import { summariseChanges } from "./change-table";
import { ComparedChanges } from "./compared-changes";
import { describeBudget } from "./plan-figures";

const toRef = ({ id, revision }: SavedPlan): PlanRef => ({ id, revision });

/** Two plans' figures, and the changes that lead from the first to the second. */
export function Comparison({ pair: [first, second] }: { pair: [SavedPlan, SavedPlan] }): ReactNode {
  const plans: [PlanRef, PlanRef] = [toRef(first), toRef(second)];
  const { data, error, isPlaceholderData } = useOperation("comparePlans", { plans });
  const changes = isPlaceholderData ? undefined : data?.changes;
  const panel = useRef<HTMLElement>(null);
  // The second tick may be far down the list.
  useEffect(() => void panel.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <section ref={panel} aria-label="Two plans compared" className="panel scroll-my-3 overflow-clip">
      <table
        aria-label="Comparison"
        className="w-full table-fixed text-right break-words tabular-nums max-sm:text-xs [&_:is(th,td)]:px-1.5 [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4"
      >
        <thead className="align-top [&_th]:py-3">
          <tr>
            <th className="eyebrow w-24 text-left sm:w-40">Compared</th>
            <PlanHeader plan={first} />
            <PlanHeader plan={second} />
            <th className="eyebrow w-22 sm:w-36">Change</th>
          </tr>
        </thead>
        <tbody className="*:border-t *:border-line [&_:is(th,td)]:py-1.5">
          {compareFigures(first.figures, second.figures).map(({ label, values, difference, gain }) => (
            <tr key={label}>
              <th scope="row" className="text-left font-normal text-muted">
                {label}
              </th>
              <td>{values[0]}</td>
              <td>{values[1]}</td>
              <td className={`font-medium ${gain > 0 ? "text-good" : gain < 0 ? "text-bad" : "text-muted"}`}>
                {difference}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="space-y-1 border-t border-line px-4 py-2 text-xs break-words text-muted sm:hidden">
        {[first, second].map((plan) => (
          <p key={plan.id}>
            <span className="font-medium text-ink">{plan.name}:</span> {describeBrief(plan).join(" · ")}
          </p>
        ))}
      </div>
      <div
        aria-busy={!changes && !error}
        className="flex min-h-13 flex-wrap items-center justify-between gap-2 border-t border-line px-4 py-2.5"
      >
        <FailureNotice error={error} />
        {!error && (
          <p className="min-w-0 break-words">
            From “{first.name}” to “{second.name}”:{" "}
            <strong className="font-semibold">{changes ? summariseChanges(changes) : "…"}</strong>
          </p>
        )}
        {!!changes?.count && <ExportMenu label="Vendors' list" source={{ comparison: plans }} />}
      </div>
      {changes && <ComparedChanges changes={changes} currencies={[first.figures.currency, second.figures.currency]} />}
    </section>
  );
}

function PlanHeader({ plan }: { plan: SavedPlan }): ReactNode {
  return (
    <th scope="col" className="font-normal">
      <a className="link font-semibold sm:text-sm" href={planLink(plan.request, plan)}>
        {plan.name}
      </a>
      {describeBrief(plan).map((line) => (
        <span key={line} className="mt-0.5 block text-xs text-muted max-sm:hidden">
          {line}
        </span>
      ))}
    </th>
  );
}

const describeBrief = ({ request, figures }: SavedPlan): string[] => [
  `${describeChoice(request)}, within ${describeRadius(request, likelyUnits(request.radiusM))}`,
  describeBudget(request, figures.currency) + (figures.synthetic ? " · synthetic" : ""),
];
