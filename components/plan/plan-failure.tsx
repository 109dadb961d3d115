import type { ReactNode } from "react";
import { type Filter, filterText } from "@/lib/filter";
import { formatMoney } from "@/lib/format";
import { describeSpendRule } from "@/lib/plan-rules";
import { FailureNotice } from "../ui/failure-notice";
import { unlock } from "../why/lock-note";
import type { Planner } from "./use-planner";

/** Why there is no plan, with a button to remove each rule that the refusal names. */
export function PlanFailure({ error, planner }: { error: Error; planner: Planner }): ReactNode {
  const { url, change, currency } = planner;
  function listRemovals<Rule extends Filter>(
    key: "spend" | "priority" | "least-for",
    rules: Rule[],
    describe: (rule: Rule) => string,
  ): [string, () => void][] {
    const isNamed = (rule: Rule): boolean =>
      error.message.includes(`"${describe(rule)}"`) || error.message.includes(`The rule on ${filterText(rule)} `);
    return rules
      .filter(isNamed)
      .map((rule) => [`Remove “${describe(rule)}”`, () => change({ [key]: rules.filter((other) => other !== rule) })]);
  }
  const mends = new Map([
    ...listRemovals("spend", url.spend, (rule) => describeSpendRule(rule, (amount) => formatMoney(amount, currency))),
    ...listRemovals("priority", url.priority, (rule) => `First where ${filterText(rule)}`),
    ...listRemovals("least-for", url["least-for"], (rule) => `${rule.least} where ${filterText(rule)}`),
  ]);
  if (url.lock) mends.set("Unlock the plan", () => unlock(planner));
  if (url.from) mends.set("Plan afresh instead", planner.planAfresh);
  return (
    <FailureNotice error={error} className="mb-3">
      {[...mends].map(([label, mend]) => (
        <button
          key={label}
          type="button"
          className="button flex h-auto min-h-8 max-w-full py-1 text-left whitespace-normal text-ink"
          onClick={mend}
        >
          {label}
        </button>
      ))}
    </FailureNotice>
  );
}
