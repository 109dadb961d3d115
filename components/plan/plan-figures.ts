import { describeChoice, describeRadius } from "@/lib/describe-places";
import { counted, formatCompact, formatCount, formatDate, formatMoney } from "@/lib/format";
import type { PlanFigures, PlanRequest, SavedPlan } from "@/lib/plan";
import { likelyUnits } from "@/lib/units";

export function boundText({ gap, bound }: PlanFigures, goal: PlanRequest["goal"]): string {
  if (gap === 0) return `Proven best: no plan ${goal === "coverage" ? "covers" : "buys"} more on this budget.`;
  const most =
    goal === "coverage"
      ? `cover more than ${formatCount(bound)} places`
      : `buy more than ${formatCompact(bound)} impressions`;
  return `Within ${Math.max(0.01, 100 * gap).toFixed(2)}% of the best: no plan can ${most}.`;
}

export function figureTexts({
  placesCovered,
  places,
  billboardCount,
  cost,
  currency,
  impressions,
}: PlanFigures): [label: string, value: string][] {
  return [
    ["Places covered", `${formatCount(placesCovered)} of ${formatCount(places)}`],
    ["Cost", formatMoney(cost, currency)],
    ["Billboards", formatCount(billboardCount)],
    ["Impressions", impressions > 0 ? formatCompact(impressions) : "–"],
  ];
}

/** Enough to tell one saved plan or revision from another. */
export function describeSaved({ request, figures, savedAt }: SavedPlan): string {
  return [
    `${describeChoice(request)} within ${describeRadius(request, likelyUnits(request.radiusM))}`,
    `${counted(figures.billboardCount, "billboard")} for ${formatMoney(figures.cost, figures.currency)}`,
    `saved ${formatDate(savedAt)}`,
  ].join(" · ");
}
