import { idleNotes, listIds } from "@/lib/billboard-choice";
import { CAUSES, type UncoveredPlace } from "@/lib/coverage";
import { describeFlight, getFlight, UNCONFIRMED } from "@/lib/flight";
import { counted, formatCount, formatMoney } from "@/lib/format";
import { INEXACT_PLAN, type Plan } from "@/lib/plan";
import type { ClausePrice } from "@/lib/plan-clauses";
import type { PlanRequest } from "@/lib/plan-request";
import type { PlanRef } from "@/lib/saved-plan";
import { describeClauses, describeRevision } from "./describe-revision";
import { nameBillboard, withOfferNotes } from "./offer-notes";
import { tableLines } from "./output";

interface PlanAnswer extends Plan {
  clauses?: ClausePrice[];
  saved?: (PlanRef & { name: string }) | undefined;
}

const GAP_SUBJECTS = {
  priority: "The count of priority places covered",
  coverage: "The count of places covered",
  impressions: "The count of impressions",
};

export function describePlan(plan: PlanAnswer, request: PlanRequest, limit: number): string[] {
  const { billboards, saved, clauses = [] } = plan;
  const money = (amount: number): string => formatMoney(amount, plan.currency);
  const flight = getFlight(request);
  const rows = billboards.slice(0, limit);
  const cpm = plan.cpm == null ? "" : `, at a CPM of ${formatMoney(plan.cpm, plan.currency, "rate")}`;
  const table = [
    ["Id", "Price", "Places", "Nearest place"],
    ...rows.map((row) => [nameBillboard(request, row), money(row.price), String(row.serves), row.nearestPlaceId]),
  ];
  return [
    `${counted(billboards.length, "billboard")} for ${money(plan.cost)}, covering ${formatCount(plan.placesCovered)} of ${counted(plan.places, "place")}${plan.synthetic ? " (synthetic data)" : ""}.`,
    describeGap(plan),
    `${counted(request.weeks, "week")}${flight ? `, ${describeFlight(flight)}` : ""}: media ${money(plan.mediaCost ?? plan.cost)}, set-up ${money(plan.setupCost ?? 0)}.`,
    ...(plan.impressions > 0 ? [`${counted(plan.impressions, "impression")}${cpm}.`] : []),
    ...groupByCause(plan.uncovered).map(([label, places]) => `${label}: ${counted(places.length, "place")}.`),
    ...describePriority(plan),
    ...(plan.rules ?? []).map(({ rule, spend, percent }) => `${rule}: ${money(spend)}, or ${percent.toFixed(1)}%.`),
    ...listWarnings(plan, request),
    ...idleNotes(plan),
    ...(saved ? [`Saved as "${saved.name}", revision ${saved.revision}, with the id ${saved.id}.`] : []),
    ...describeRevision(plan, request, clauses, limit),
    ...describeClauses(plan, clauses),
    "",
    ...tableLines(withOfferNotes(table, request, rows), [1, 2]),
  ];
}

function describeGap({ exact, gap, gapIn }: Plan): string {
  if (!exact) return INEXACT_PLAN;
  if (gap === 0) return "No plan can do better.";
  return `${gapIn ? GAP_SUBJECTS[gapIn] : "That"} is within ${(100 * gap).toFixed(2)}% of a proven bound.`;
}

function groupByCause(places: UncoveredPlace[]): [label: string, places: UncoveredPlace[]][] {
  return Object.entries(CAUSES).flatMap(([cause, label]) => {
    const own = places.filter((place) => place.cause === cause);
    return own.length > 0 ? [[label, own]] : [];
  });
}

function describePriority({ priorityPlaces, priorityCovered = 0, uncovered }: Plan): string[] {
  if (!priorityPlaces) return [];
  return [
    `${formatCount(priorityCovered)} of ${counted(priorityPlaces, "priority place")} covered.`,
    ...groupByCause(uncovered.filter(({ isPriority }) => isPriority)).map(
      ([label, places]) => `  ${label}: ${listIds(places.map(({ id, name }) => (name ? `${id} (${name})` : id)))}.`,
    ),
  ];
}

function listWarnings({ unconfirmed, lookAlikes = [], leftover, currency }: Plan, request: PlanRequest): string[] {
  const pairs = lookAlikes.map((pair) => pair.join(" and "));
  const toSpend = `--goal impressions${request.least === undefined ? " --least 1" : ""}${request.from ? ", and let --max-new allow more" : ""}`;
  return [
    !!unconfirmed && `${UNCONFIRMED}: ${counted(unconfirmed, "billboard")}.`,
    pairs.length > 0 && `At one position and facing, so perhaps one billboard bought twice: ${listIds(pairs)}.`,
    !!leftover &&
      `${formatMoney(leftover, currency)} is left. To spend it on impressions and keep the coverage, run again with ${toSpend}.`,
  ].filter((line) => line !== false);
}
