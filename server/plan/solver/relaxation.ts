import { computeCaps, type Limit, listLimits, type Problem } from "./problem";
import type { Worth } from "./stages";

/** What a billboard uses of the limits, at their multipliers. */
export function weighLimits(limits: Limit[], multipliers: ArrayLike<number>, billboard: number): number {
  let sum = 0;
  for (let index = 0; index < limits.length; index++)
    sum += (multipliers[index] as number) * ((limits[index] as Limit).weights[billboard] as number);
  return sum;
}

/**
 * A Lagrangian relaxation: each limit, and each place's need and cap, has a multiplier in place of its constraint.
 * Whatever the multipliers, its value over all billboards bounds the worth of every plan that covers the `required` places.
 */
export class Relaxation {
  readonly limits: Limit[];
  /** The multipliers, and the slope of the value along each: for needs, then for caps, then for limits. */
  readonly multipliers: Float64Array;
  readonly slopes: Float64Array;
  readonly ceilings: Float64Array;
  readonly firstLimit: number;
  private readonly limitMultipliers: Float64Array;
  private readonly caps: Float64Array | undefined;
  private readonly own: Float64Array | undefined;

  constructor(
    readonly problem: Problem,
    private readonly worth: Worth,
    required: Uint8Array,
  ) {
    const { needs, most, costs, omittedRatios } = problem;
    this.limits = listLimits(problem);
    this.caps = most < Number.POSITIVE_INFINITY ? computeCaps(problem) : undefined;
    this.firstLimit = needs.length * (this.caps ? 2 : 1);
    this.multipliers = new Float64Array(this.firstLimit + this.limits.length);
    this.limitMultipliers = this.multipliers.subarray(this.firstLimit);
    this.slopes = this.multipliers.slice();
    this.ceilings = this.multipliers.map((_, index) =>
      index >= needs.length || required[index]
        ? Number.POSITIVE_INFINITY
        : (worth.places?.[index] ?? 0) / (needs[index] as number),
    );
    // A billboard stands for the dearer ones that were left out, which may have had more reach.
    this.own = worth.billboards?.map((own, billboard) =>
      problem.pinned[billboard] ? own : Math.max(own, (omittedRatios?.[billboard] ?? 0) * (costs[billboard] as number)),
    );
  }

  price(billboard: number): number {
    return weighLimits(this.limits, this.limitMultipliers, billboard);
  }

  profit(billboard: number): number {
    const { starts, places, needs } = this.problem;
    let sum = (this.own?.[billboard] ?? 0) - this.price(billboard);
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++) {
      sum += this.multipliers[places[at] as number] as number;
      if (this.caps) sum -= this.multipliers[needs.length + (places[at] as number)] as number;
    }
    return sum;
  }

  /** Raises the budget's multiplier until no billboard that was left out could beat those that stand for it. */
  coverOmitted(): void {
    const { isComplete, costs, omittedRatios } = this.problem;
    if (isComplete) return;
    let short = 0;
    costs.forEach((cost, billboard) => {
      const ratio = this.own ? (omittedRatios?.[billboard] ?? 0) : 0;
      if (cost > 0) short = Math.max(short, ratio - this.price(billboard) / cost);
    });
    (this.multipliers[this.firstLimit] as number) += short;
  }

  /** Its value over these billboards. It also sets the slopes. */
  evaluate(billboards: number[]): number {
    const { multipliers, slopes, limits, firstLimit, caps } = this;
    const { needs, starts, places, pinned } = this.problem;
    let value = 0;
    for (let place = 0; place < needs.length; place++) {
      slopes[place] = -(needs[place] as number);
      value += this.worth.places?.[place] ?? 0;
    }
    if (caps) slopes.set(caps, needs.length);
    for (const [index, { most }] of limits.entries()) slopes[firstLimit + index] = most;
    for (let index = 0; index < slopes.length; index++)
      value += (slopes[index] as number) * (multipliers[index] as number);

    for (const billboard of billboards) {
      const profit = this.profit(billboard);
      if (profit <= 0 && !pinned[billboard]) continue;
      value += profit;
      for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++) {
        (slopes[places[at] as number] as number)++;
        if (caps) (slopes[needs.length + (places[at] as number)] as number)--;
      }
      for (let index = 0; index < limits.length; index++)
        (slopes[firstLimit + index] as number) -= (limits[index] as Limit).weights[billboard] as number;
    }
    return value;
  }
}
