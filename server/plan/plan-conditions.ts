import type { PlanRequest } from "@/lib/plan-request";
import { countBilledWeeks } from "@/lib/terms";
import type { Condition, Pricing } from "../conditions/condition";
import type { Scope } from "../search";

export const isListed = ({ billboardSets }: Scope, ids: string[]): Condition => ({
  kind: "ids",
  ids,
  datasets: billboardSets.map(({ version, name }) => ({ version, name })),
});

/** It has a listed price, or a negotiated one. */
export function hasPrice(scope: Scope, { prices }: PlanRequest): Condition {
  const negotiated = prices.map(({ id }) => id);
  return { kind: "any", conditions: [{ kind: "known", field: "cost" }, isListed(scope, negotiated)] };
}

export function getPricing(
  { billboardSets }: Scope,
  { prices, weeks }: Pick<PlanRequest, "prices" | "weeks">,
): Pricing {
  const datasets = billboardSets.map((dataset) => ({
    version: dataset.version,
    name: dataset.name,
    billedWeeks: countBilledWeeks(dataset, weeks),
    setupByFormat: dataset.terms?.setupByFormat ?? [],
  }));
  return { prices, datasets };
}
