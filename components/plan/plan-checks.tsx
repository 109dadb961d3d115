import type { ReactNode } from "react";
import { CAUSES, type UncoveredPlace } from "@/lib/coverage";
import { UNCONFIRMED } from "@/lib/flight";
import { counted, formatCount, formatMoney } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import { Fold } from "../ui/fold";
import { describePriority } from "./plan-figures";

const OPEN_UP_TO = 2;
const DETAILS = "space-y-0.5 border-l-2 border-line pl-2.5 break-words text-muted";

/** How the plan stands to each thing that the brief asks for, and what to check before buying it. */
export function PlanChecks({ plan, onPick }: { plan: PlanPage; onPick(place: UncoveredPlace): void }): ReactNode {
  const { priorityPlaces = 0, priorityCovered = 0, uncoveredPriority, rules = [], unconfirmed, lookAlikes = [] } = plan;
  const missed = priorityPlaces - priorityCovered;
  return (
    <>
      {missed > 0 ? (
        <Fold title="Priority places covered" value={describePriority(plan)} startsOpen={missed <= OPEN_UP_TO}>
          <ul aria-label="Uncovered priority places" className={DETAILS}>
            {uncoveredPriority.map((place) => (
              <li key={place.key}>
                <button type="button" className="link min-h-6 text-left" onClick={() => onPick(place)}>
                  {place.name || "Place"} {place.id}
                </button>
                : {CAUSES[place.cause]}
              </li>
            ))}
            {missed > uncoveredPriority.length && <li>…and {formatCount(missed - uncoveredPriority.length)} more.</li>}
          </ul>
        </Fold>
      ) : (
        priorityPlaces > 0 && <Check title="Priority places covered" value={describePriority(plan)} />
      )}
      {rules.map(({ rule, percent, spend }, index) => (
        <Check
          // biome-ignore lint/suspicious/noArrayIndexKey: a request can repeat a rule
          key={index}
          title={rule}
          value={`${Number(percent.toFixed(1))}% · ${formatMoney(spend, plan.currency)}`}
        />
      ))}
      {!!unconfirmed && <Check title={UNCONFIRMED} value={counted(unconfirmed, "billboard")} />}
      {lookAlikes.length > 0 && (
        <Fold title="May be one billboard, bought twice" value={counted(lookAlikes.length, "pair")}>
          <ul aria-label="Look-alikes" className={DETAILS}>
            {lookAlikes.map((pair) => (
              <li key={pair.join()}>{pair.join(" and ")}</li>
            ))}
            <li>Each pair has one position and facing. Ask the vendors, and ban one if they are the same.</li>
          </ul>
        </Fold>
      )}
    </>
  );
}

function Check({ title, value }: Record<"title" | "value", string>): ReactNode {
  return (
    <p className="flex min-h-6 items-center justify-between gap-2">
      <span className="min-w-0 break-words">{title}</span> <span className="shrink-0 font-semibold">{value}</span>
    </p>
  );
}
