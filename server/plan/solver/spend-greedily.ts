import { fillGreedily, type PricedPool } from "./greedy";
import type { Problem } from "./problem";
import { Selection } from "./selection";

const ROUNDS = 14;
/** Whatever a billboard does for the rules, its price stays above this share of its cost. */
const LEAST_SHARE = 0.03;

interface Spending {
  selection: Selection;
  /** What a unit of each limit is worth at the margin, the budget first. All are 0 if the budget was enough. */
  multipliers: number[];
}

/** Buys greedily until the budget first turns a billboard away. `market.prices` are costs. */
function spendGreedily(problem: Problem, pricedPool: PricedPool): Spending {
  const selection = new Selection(problem);
  const margin = fillGreedily(selection, pricedPool, { stops: true });
  return { selection, multipliers: [margin, ...problem.limits.map(() => 0)] };
}

/** The same, with a surcharge on what each limit counts, raised and lowered until greed about keeps to it. */
export function spendWithinLimits(problem: Problem, pricedPool: PricedPool): Spending {
  const { limits, costs } = problem;
  let spending = spendGreedily(problem, pricedPool);
  if (spending.selection.isAllowed || spending.multipliers[0] === 0) return spending;
  const bare = new Selection(problem);
  const gains = costs.map((_, billboard) => bare.gain(billboard, pricedPool.worth));
  const tuning = limits.map(() => ({ surcharge: 0, step: 0.5, sign: 0 }));
  const prices = new Float64Array(costs.length);
  const setPrices = (): boolean => {
    prices.set(pricedPool.prices);
    for (const [index, { weights, cents }] of limits.entries()) {
      const rate = (tuning[index]?.surcharge ?? 0) * cents;
      for (let each = 0; each < prices.length; each++) (prices[each] as number) += rate * (weights[each] as number);
    }
    return prices.every((price, each) => price >= LEAST_SHARE * (pricedPool.prices[each] as number));
  };

  for (let round = 0; round < ROUNDS; round++) {
    const before = tuning.map(({ surcharge }) => surcharge);
    for (const [index, each] of tuning.entries()) {
      const sign = (spending.selection.sums[index + 1] as number) > (limits[index]?.most ?? 0) ? 1 : -1;
      if (each.sign !== 0 && (sign > 0 || each.surcharge > 0)) each.step *= sign === each.sign ? 1.3 : 0.45;
      Object.assign(each, { sign, surcharge: Math.max(0, each.surcharge + sign * each.step) });
    }
    for (let halving = 0; !setPrices(); halving++) {
      for (const [index, each] of tuning.entries()) {
        const earlier = before[index] as number;
        Object.assign(each, { step: each.step / 2, surcharge: halving < 8 ? (earlier + each.surcharge) / 2 : earlier });
      }
    }
    const least = (spending.multipliers[0] as number) / 2;
    const ratios = gains.map((gain, each) => gain / (prices[each] as number));
    // Those far below the last margin will not be reached.
    const near = pricedPool.pool.filter((each) => (ratios[each] as number) >= least);
    const pool = pricedPool.worth.billboards?.some(Boolean) ? near : keepLeaders(problem, near, ratios);
    const { selection, multipliers } = spendGreedily(problem, { ...pricedPool, pool, prices });
    const margin = multipliers[0] || least;
    const surcharges = limits.map(({ cents }, index) => margin * cents * (tuning[index]?.surcharge ?? 0));
    spending = { selection, multipliers: [margin, ...surcharges] };
  }
  return spending;
}

/** The billboards that are nearly the best buy for one of their places. */
function keepLeaders({ needs, starts, places }: Problem, pool: number[], ratios: Float64Array): number[] {
  const best = new Float64Array(needs.length);
  for (const billboard of pool) {
    const ratio = ratios[billboard] as number;
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++)
      if (ratio > (best[places[at] as number] as number)) best[places[at] as number] = ratio;
  }
  return pool.filter((billboard) => {
    const ratio = ratios[billboard] as number;
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++)
      if (ratio * (needs[places[at] as number] as number) >= 0.8 * (best[places[at] as number] as number)) return true;
    return false;
  });
}
