import { formatMoney } from "@/lib/format";
import type { PlanSource } from "@/lib/plan";
import { type Clause, type ClausePrice, listClauses } from "@/lib/plan-clauses";
import { Refusal } from "@/lib/refusal";
import { resolveScope } from "../search";
import { draftPlan } from "./drafts";
import { loadPlan } from "./load-plan";
import { type PlanBody, writeTerms } from "./plan-bodies";

/** What the plan would gain without each of its clauses, or without only the one at this index. */
export async function priceClauses(source: PlanSource, only?: number, signal?: AbortSignal): Promise<ClausePrice[]> {
  const body = await loadPlan(source);
  const clauses = listClauses(body.request, (amount) => formatMoney(amount, body.plan.currency));
  if (only !== undefined && only >= clauses.length) throw new Refusal("The plan has no such clause.", "not-found");
  const prices = [];
  for (const clause of only === undefined ? clauses : clauses.slice(only, only + 1))
    prices.push(await priceClause(body, clause, signal));
  return prices;
}

async function priceClause(
  { plan, terms }: PlanBody,
  { kind, label, without }: Clause,
  signal?: AbortSignal,
): Promise<ClausePrice> {
  // On the plan's own rows, so that nothing but the clause differs.
  const request = { ...without, snapshot: plan.snapshot };
  if (writeTerms(await resolveScope(request, signal)) !== terms)
    throw new Refusal("A vendor's terms have changed since this plan was solved. Solve it again.", "stale");
  const { plan: freer } = await draftPlan(request, signal, "aside");
  return {
    ...{ kind, label },
    places: freer.placesCovered - plan.placesCovered,
    priorityPlaces: kind === "priority" ? 0 : (freer.priorityCovered ?? 0) - (plan.priorityCovered ?? 0),
    impressions: freer.impressions - plan.impressions,
    saving: Math.round(100 * (plan.cost - freer.cost)) / 100,
    isProven: plan.gap === 0 && freer.gap === 0,
  };
}
