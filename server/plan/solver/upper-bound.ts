import { getServedPlaces, listBillboards } from "./problem";
import type { Relaxation } from "./relaxation";

const ROUNDS = 14;
const STEPS_PER_ROUND = 25;
/** A floor for the step's divisor. Near zero, the multipliers would grow until rounding made the bound wrong. */
const LEAST_LENGTH = 0.1;

/** The few multipliers of limits have further to go than those of places. */
const LIMIT_PACE = 30;

export interface Bound {
  bound: number;
  /** The billboards that came near to a profit, among which a good plan lies. */
  core: number[];
}

/**
 * Makes the relaxation tight by subgradient steps towards `reached`, a plan's value, and leaves it at its best
 * multipliers. `guesses` are the first multipliers of the limits.
 */
export function tightenBound(relaxation: Relaxation, guesses: number[], reached: number): Bound {
  const { problem, multipliers, slopes, ceilings, limits, firstLimit } = relaxation;
  const { costs, pinned, needs } = problem;
  const all = listBillboards(problem);
  multipliers.set(guesses, firstLimit);
  relaxation.coverOmitted();
  shareOutPrices(relaxation, all);

  // Steps look only at the core.
  const inCore = Uint8Array.from(pinned);
  const growCore = (): number[] => {
    for (const billboard of all)
      if (!inCore[billboard] && relaxation.profit(billboard) >= -0.4 * relaxation.price(billboard))
        inCore[billboard] = 1;
    return all.filter((billboard) => inCore[billboard]);
  };
  let core = growCore();
  let best = { value: relaxation.evaluate(all), multipliers: multipliers.slice() };
  const direction = new Float64Array(multipliers.length);
  // A limit's row is scaled to the length of a place's, or the budget's slope would drown all the others.
  const scales = multipliers.map(() => 1);
  const bought = core.filter((billboard) => (costs[billboard] as number) > 0);
  for (const [index, { weights }] of limits.entries()) {
    const squares = bought.reduce((sum, billboard) => sum + (weights[billboard] as number) ** 2, 0);
    scales[firstLimit + index] = squares > 0 ? (LIMIT_PACE * Math.max(1, bought.length / needs.length)) / squares : 0;
  }

  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < STEPS_PER_ROUND; step++) {
      const value = relaxation.evaluate(core);
      let length = 0;
      for (let index = 0; index < direction.length; index++) {
        const [slope, multiplier] = [slopes[index] as number, multipliers[index] as number];
        const isBlocked = (slope > 0 && multiplier === 0) || (slope < 0 && multiplier === ceilings[index]);
        direction[index] = isBlocked ? 0 : 0.7 * (direction[index] as number) + 0.3 * slope;
        length += (direction[index] as number) ** 2 * (scales[index] as number);
      }
      if (length === 0) break;
      const stride =
        (0.5 * 0.75 ** round * Math.max(0, Math.min(value, best.value) - reached)) / Math.max(length, LEAST_LENGTH);
      for (let index = 0; index < direction.length; index++) {
        const moved =
          (multipliers[index] as number) - stride * (direction[index] as number) * (scales[index] as number);
        multipliers[index] = Math.max(0, Math.min(ceilings[index] as number, moved));
      }
    }
    relaxation.coverOmitted();
    // No billboard outside the core has a profit now, so this is the value over all.
    core = growCore();
    const value = relaxation.evaluate(core);
    // Steps can run far in favour of billboards outside the core, and are too short to come back.
    if (value < best.value) best = { value, multipliers: multipliers.slice() };
    else multipliers.set(best.multipliers);
  }
  return { bound: best.value, core };
}

/** Starts each place at its cheapest share of a billboard's price, so that its places give no billboard a profit. */
function shareOutPrices(relaxation: Relaxation, billboards: number[]): void {
  const { problem, multipliers, ceilings } = relaxation;
  const shares = ceilings.slice(0, problem.needs.length);
  for (const billboard of billboards) {
    const served = getServedPlaces(problem, billboard);
    const share = Math.max(0, -relaxation.profit(billboard)) / served.length;
    for (const place of served) shares[place] = Math.min(shares[place] as number, share);
  }
  multipliers.set(shares);
}
