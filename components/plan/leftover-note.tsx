import type { ReactNode } from "react";
import { formatMoney } from "@/lib/format";
import type { PlanPage } from "@/lib/plan";
import type { Planner } from "./use-planner";

/** Under the goal of impressions, a least per place is met first, and so keeps the coverage. */
export function LeftoverNote({ plan, planner: { url, change } }: { plan: PlanPage; planner: Planner }): ReactNode {
  const isSpent = plan.asked.goal === "impressions" && plan.asked.least !== undefined;
  if (!isSpent && !plan.leftover) return null;
  return (
    <p className="rounded-lg bg-accent-wash px-2.5 py-1.5 text-xs">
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
