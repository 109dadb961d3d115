import type { ReactNode } from "react";
import { counted, formatCompact, formatCount, formatMoney } from "@/lib/format";
import type { BriefProps } from "../plan/use-planner";

function listBriefly({ search: { answer, totals }, planner: { isWanted, plan } }: BriefProps): (string | false)[] {
  if (isWanted)
    return plan
      ? [
          counted(plan.billboardCount, "billboard"),
          formatMoney(plan.cost, plan.currency),
          `${formatCount(plan.placesCovered)} of ${counted(plan.places, "place")}`,
        ]
      : [];
  if (!answer || !totals.data) return [];
  const { matched, weeklyImpressions } = totals.data;
  return [
    counted(matched, "billboard"),
    !!weeklyImpressions && `${formatCompact(weeklyImpressions)} weekly impressions`,
  ];
}

/** The answer in one line, above an open card. */
export function AnswerLine({ search, planner }: BriefProps): ReactNode {
  const isBehind = planner.isWanted ? !planner.isShown : search.isStale || search.totals.isPlaceholderData;
  const line = listBriefly({ search, planner }).filter(Boolean).join(" · ");
  return (
    <p className="shrink-0 truncate px-3 py-1.5 text-xs text-muted" title={line}>
      {search.error || planner.error ? "There is no answer. Close the card to see why." : isBehind ? "Working…" : line}
    </p>
  );
}
