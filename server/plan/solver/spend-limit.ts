import type { Limit } from "./problem";

/** Shares are counted in hundredths of a percent. */
const WHOLE = 10_000;

/** The money on the `members` is at least or at most an amount in cents, or a share of the plan's whole cost. */
export function limitSpend(
  costs: Float64Array,
  isMember: (billboard: number) => boolean,
  rule: { bound: "min" | "max" } & ({ cents: number } | { share: number }),
): Limit {
  const sign = rule.bound === "min" ? -1 : 1;
  const weigh = (inside: number, outside: number): Float64Array =>
    costs.map((cost, billboard) => sign * cost * (isMember(billboard) ? inside : outside));
  if ("cents" in rule) return { weights: weigh(1, 0), most: sign * rule.cents, cents: 1 };
  const part = Math.round(rule.share * WHOLE);
  return { weights: weigh(WHOLE - part, -part), most: 0, cents: 1 / WHOLE };
}

/** At most `count` billboards that are neither sent nor pinned. */
export function limitNew(costs: Float64Array, isNew: (billboard: number) => boolean, count: number): Limit {
  const cents = Math.ceil(costs.reduce((sum, cost) => sum + cost, 1) / (costs.length || 1));
  return { weights: costs.map((_, billboard) => Number(isNew(billboard))), most: count, cents };
}
