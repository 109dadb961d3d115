import type { ReactNode } from "react";
import { counted, formatMoney } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import { isAtMaxNew, MAX_SENT } from "@/lib/plan-revision";
import type { Planner } from "./use-planner";

const NOTE = "rounded-lg bg-accent-wash px-2.5 py-1.5 text-xs";

/** Under the goal of impressions, a least per place is met first, and so keeps the coverage. */
export function LeftoverNote({ plan, planner: { url, change } }: { plan: PlanPage; planner: Planner }): ReactNode {
  const isSpent = plan.asked.goal === "impressions" && plan.asked.least !== undefined;
  const left = plan.asked.budget - plan.cost;
  // More money buys nothing more until the revision may add more.
  if (plan.changes && isAtMaxNew(plan.changes) && (plan.leftover || (isSpent && left > 0.01 * plan.cost)))
    return (
      <p className={NOTE}>
        <strong className="font-semibold">{formatMoney(left, plan.currency)} is left over,</strong> as this revision may
        add only {counted(plan.changes.maxNew ?? 0, "billboard")}.{" "}
        <button type="button" className="link underline" onClick={() => change({ "max-new": MAX_SENT })}>
          Let it add freely
        </button>
      </p>
    );
  if (!isSpent && !plan.leftover) return null;
  return (
    <p className={NOTE}>
      {isSpent ? (
        "Places are covered first, and the rest buys impressions."
      ) : (
        <>
          <strong className="font-semibold">{formatMoney(plan.leftover ?? 0, plan.currency)} is left over.</strong> The
          coverage stays if you
        </>
      )}{" "}
      <button
        type="button"
        className="link underline"
        onClick={() =>
          change(
            isSpent
              ? { goal: "coverage", least: url.least === 1 ? null : url.least }
              : { goal: "impressions", least: url.least ?? 1 },
          )
        }
      >
        {isSpent ? "Keep the money" : "spend it on impressions"}
      </button>
    </p>
  );
}
