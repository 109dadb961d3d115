import type { ReactNode } from "react";
import { formatMoney } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import type { Planner } from "./use-planner";

/** Under the goal of impressions, a least per place is met first, and so keeps the coverage. */
export function LeftoverNote({ plan, planner: { url, change } }: { plan: PlanPage; planner: Planner }): ReactNode {
  const isSpent = plan.asked.goal === "impressions" && plan.asked.least !== undefined;
  if (!isSpent && !plan.leftover) return null;
  return (
    <div className="flex items-center justify-between gap-2 rounded-lg bg-accent-wash py-1.5 pr-1.5 pl-2.5 text-xs">
      {isSpent ? (
        <p>Places are covered first, and the rest buys impressions.</p>
      ) : (
        <p>
          <strong className="font-semibold">{formatMoney(plan.leftover ?? 0, plan.currency)} is left over.</strong>{" "}
          Spending it keeps the coverage.
        </p>
      )}
      <button
        type="button"
        className="button h-7"
        onClick={() =>
          change(
            isSpent
              ? { goal: "coverage", least: url.least === 1 ? null : url.least }
              : { goal: "impressions", least: url.least ?? 1 },
          )
        }
      >
        {isSpent ? "Keep the money" : "Spend it on impressions"}
      </button>
    </div>
  );
}
