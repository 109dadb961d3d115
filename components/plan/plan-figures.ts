import { formatDay } from "@/lib/availability";
import { describeChoice, describeRadius } from "@/lib/describe-places";
import { counted, formatCompact, formatCount, formatMoney, formatStamp } from "@/lib/format";
import type { PlanFigures, PlanPage } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import type { SavedPlan } from "@/lib/saved-plan";
import { likelyUnits } from "@/lib/units";

const AIMS = { priority: "priority places covered", coverage: "places covered", impressions: "impressions" };
const SUMMARISED = ["Places covered", "Impressions", "Cost"];

/** What is proven of a plan, or how far it may be from the best, and in what. */
export function boundText({ gap, gapIn, bound, changes, asked: { goal } }: PlanPage): string {
  const rival = changes ? "revision" : "plan";
  if (gap === 0) return `Proven best: no ${rival} ${goal === "coverage" ? "covers" : "buys"} more under this brief.`;
  const within = `Within ${Math.max(0.01, 100 * gap).toFixed(2)}% of the best in ${AIMS[gapIn ?? goal]}`;
  if ((gapIn ?? goal) !== goal) return `${within}.`;
  const most = goal === "coverage" ? `cover more than ${formatCount(bound)}` : `buy more than ${formatCompact(bound)}`;
  return `${within}: no ${rival} can ${most}.`;
}

/** "$250,000 for 8 weeks from 1 Mar 2027". */
export const describeBudget = ({ budget, weeks, start }: PlanRequest, currency: string): string =>
  `${formatMoney(budget, currency)} for ${counted(weeks, "week")}${start ? ` from ${formatDay(start)}` : ""}`;

/** The figures that an older plan lacks are dashes. */
export function listFigures(plan: PlanFigures): [label: string, value: string][] {
  const money = (amount: number | null | undefined, style?: "rate"): string =>
    amount == null ? "–" : formatMoney(amount, plan.currency, style);
  return [
    ["Places covered", `${formatCount(plan.placesCovered)} of ${formatCount(plan.places)}`],
    ["Impressions", plan.impressions > 0 ? formatCompact(plan.impressions) : "–"],
    ["CPM", money(plan.cpm, "rate")],
    ["Cost", money(plan.cost)],
    ["Media", money(plan.mediaCost)],
    ["Set-up", money(plan.setupCost)],
  ];
}

export const describePriority = ({ priorityCovered = 0, priorityPlaces }: PlanFigures): string =>
  priorityPlaces ? `${formatCount(priorityCovered)} of ${formatCount(priorityPlaces)}` : "–";

/** For a line in a list of plans. */
export const summariseFigures = (plan: PlanFigures): string[] => [
  ...listFigures(plan).flatMap(([label, value]) => (SUMMARISED.includes(label) ? `${label} ${value}` : [])),
  counted(plan.billboardCount, "billboard"),
];

/** Enough to tell one saved plan or revision from another. */
export function describeSaved({ request, figures, savedAt, savedBy }: SavedPlan): string {
  return [
    `${describeChoice(request)} within ${describeRadius(request, likelyUnits(request.radiusM))}`,
    `${counted(figures.billboardCount, "billboard")} for ${formatMoney(figures.cost, figures.currency)}`,
    `saved ${formatStamp(savedAt, savedBy)}`,
  ].join(" · ");
}
