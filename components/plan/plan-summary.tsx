import type { ReactNode } from "react";
import { idleNotes } from "@/lib/billboard-choice";
import type { UncoveredPlace } from "@/lib/coverage";
import { formatMoney } from "@/lib/format";
import { INEXACT_PLAN, type PlanPage } from "@/lib/plan";
import { toRefusal } from "../data/failures";
import { Curve } from "../ui/curve";
import { Figure } from "../ui/figure";
import { Fold } from "../ui/fold";
import { Notice } from "../ui/notice";
import { LockNote } from "../why/lock-note";
import { ClausePrices } from "./clause-prices";
import { LeftoverNote } from "./leftover-note";
import { PlanChecks } from "./plan-checks";
import { boundText, listFigures } from "./plan-figures";
import { RevisionSummary } from "./revision-summary";
import type { Planner } from "./use-planner";

interface PlanSummaryProps {
  plan: PlanPage;
  planner: Planner;
  onPick(place: UncoveredPlace): void;
}

/** What a client asks first. */
const LEADING = ["Impressions", "Cost", "CPM"];

/** A plan's figures and checks. Details are folded, so that it fits beside the map. */
export function PlanSummary({ plan, planner, onPick }: PlanSummaryProps): ReactNode {
  const { isImproving, improvingError } = planner;
  const notes = [
    ...(plan.exact ? [] : [INEXACT_PLAN]),
    ...(improvingError ? [`This first plan could not be improved. ${toRefusal(improvingError).message}`] : []),
    ...idleNotes(plan),
  ];
  const all = listFigures(plan);
  const figures = [
    ...LEADING.flatMap((leading) => all.filter(([label]) => label === leading)),
    ...all.filter(([label]) => !LEADING.includes(label)),
  ];
  return (
    <>
      <div className="space-y-1.5">
        <dl className="grid grid-cols-[repeat(3,auto)] gap-x-3 gap-y-1.5">
          {figures.map(([label, value]) => (
            <Figure key={label} label={label} value={value} />
          ))}
        </dl>
        <p role="status" className="text-xs text-muted">
          {isImproving ? (
            <>
              <span className="mr-1.5 inline-block size-2 rounded-full bg-accent motion-safe:animate-pulse" />A first
              plan. Looking for a better one…
            </>
          ) : (
            plan.exact && !plan.lock && boundText(plan)
          )}
        </p>
      </div>
      {notes.map((note) => (
        <Notice key={note} className="text-xs">
          {note}
        </Notice>
      ))}
      <LockNote planner={planner} />
      {plan.changes && <RevisionSummary plan={plan} changes={plan.changes} planner={planner} />}
      <LeftoverNote plan={plan} planner={planner} />
      <div className="text-xs empty:hidden">
        <PlanChecks plan={plan} onPick={onPick} />
        <ClausePrices plan={plan} source={planner.isReady ? planner.source : undefined} />
        {plan.curve.length > 2 && (
          <Fold title="Coverage at other budgets">
            <div className="pt-2 text-[13px]">
              <BudgetCurve plan={plan} onPick={(budget) => budget > 0 && planner.change({ budget })} />
            </div>
          </Fold>
        )}
      </div>
    </>
  );
}

function BudgetCurve({ plan, onPick }: { plan: PlanPage; onPick(budget: number): void }): ReactNode {
  const [least = 0, most = 0] = [plan.curve[0]?.budget, plan.curve.at(-1)?.budget];
  return (
    <Curve
      label="Coverage against budget"
      className="h-20"
      points={plan.curve.map(({ budget, covered }) => ({ x: budget, y: covered / plan.places }))}
      marker={{ x: plan.cost, y: plan.placesCovered / plan.places }}
      ticks={[0.2, 0.5, 0.85].map((share) => Number((least * (1 - share) + share * most).toPrecision(2)))}
      format={(amount) => formatMoney(amount, plan.currency, "compact")}
      onPick={onPick}
      picksOnRelease
    />
  );
}
