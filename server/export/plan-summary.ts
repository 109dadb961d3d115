import { listIds } from "@/lib/billboard-choice";
import { filterText } from "@/lib/filter";
import { UNCONFIRMED } from "@/lib/flight";
import { formatMoney } from "@/lib/format";
import { INEXACT_PLAN, type Plan } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { leastRuleText } from "@/lib/plan-rules";
import { computeCpm } from "@/lib/score";
import type { ExportCell } from "./csv-file";
import { rounded, summarySheet } from "./report-sheets";
import type { Sheet } from "./xlsx-file";

/** The whole brief, and how the plan meets it. */
export function buildPlanSummary(request: PlanRequest, plan: Plan): Sheet {
  const { priority = [], leastRules = [], approved = [] } = request;
  const { rules = [], lookAlikes = [], priorityPlaces, changes } = plan;
  return summarySheet(request, plan.synthetic, [
    ["Budget", request.budget],
    ["Weeks", request.weeks],
    ["Goal", request.goal],
    ["Billboards", plan.billboards.length],
    ["Cost", plan.cost],
    ["Media", plan.mediaCost ?? null],
    ["Set-up", plan.setupCost ?? null],
    ["Currency", plan.currency],
    ["Places chosen", plan.places],
    ["Places covered", plan.placesCovered],
    ["Impressions", plan.impressions],
    ["CPM", rounded(plan.cpm ?? computeOlderCpm(plan), 2)],
    ["Proven bound", plan.exact ? Math.floor(plan.bound) : INEXACT_PLAN],
    ["Priority", priority.map(filterText).join("; ")],
    ["Priority places", priorityPlaces || null],
    ["Priority places covered", priorityPlaces ? (plan.priorityCovered ?? 0) : null],
    ["Billboards per place, by rule", leastRules.map(leastRuleText).join("; ")],
    ["Least billboards per place", request.least ?? null],
    ["Most billboards per place", request.most ?? null],
    ...rules.map(({ rule, spend, percent }): [string, ExportCell] => [
      rule,
      `${formatMoney(spend, plan.currency)}, or ${percent.toFixed(1)}%`,
    ]),
    ["Pinned", listIds(request.pins)],
    ["Banned", listIds(request.bans)],
    ["Locked billboards", plan.lock?.kept ?? null],
    ["Approved", listIds(approved)],
    ["Negotiated four-week prices", listIds(request.prices.map(({ id, price }) => `${id}=${price}`))],
    [UNCONFIRMED, plan.unconfirmed || null],
    ["Perhaps one billboard", lookAlikes.map((pair) => pair.join(" and ")).join("; ")],
    ["Most new billboards", request.maxNew ?? null],
    ["Added to the plan that was sent", changes?.added.length ?? null],
    ["Dropped from it", changes?.dropped.length ?? null],
  ]);
}

/** For plans that an earlier release saved without one. */
function computeOlderCpm({ billboards, impressions }: Plan): number | null {
  const cost = billboards.filter(({ reach }) => reach !== null).reduce((sum, { price }) => sum + price, 0);
  return computeCpm({ reach: impressions / 4, cost });
}
