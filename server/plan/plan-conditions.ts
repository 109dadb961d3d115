import type { PlanRequest } from "@/lib/plan";
import type { Condition, NamedVersion } from "../conditions/condition";
import type { Scope } from "../search";

const nameVersions = ({ billboardSets }: Scope): NamedVersion[] =>
  billboardSets.map(({ version, name }) => ({ version, name }));

export const isListed = (scope: Scope, ids: string[]): Condition => ({
  kind: "ids",
  ids,
  datasets: nameVersions(scope),
});

/** It has a listed price, or a negotiated one. */
export function hasPrice(scope: Scope, { prices }: PlanRequest): Condition {
  const negotiated = prices.map(({ id }) => id);
  return { kind: "any", conditions: [{ kind: "known", field: "cost" }, isListed(scope, negotiated)] };
}

export function isGoodBuy(scope: Scope, { prices }: PlanRequest, least: number): Condition {
  return { kind: "reach-per-price", least, prices, datasets: nameVersions(scope) };
}
