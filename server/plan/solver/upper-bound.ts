import { computeCaps, type Problem } from "./problem";

const ROUNDS = 14;
const STEPS_PER_ROUND = 25;
/** A floor for the step's divisor. Near zero, the multipliers would grow until rounding made the bound wrong. */
const LEAST_LENGTH = 0.1;

/**
 * An upper bound on any plan's value, by Lagrangian relaxation: the budget's multiplier is `price` per cent,
 * and each place's constraint has its own. Any multipliers give a valid bound; subgradient
 * steps towards `reached`, the best plan's value, make it tight.
 */
export function upperBound(problem: Problem, price: number, reached: number): number {
  const { goal, least, costs, reaches, pinned, starts, places, placeCount, budget } = problem;
  const isCoverage = goal === "coverage";
  const isCapped = !isCoverage && problem.most < Number.POSITIVE_INFINITY;
  const caps = computeCaps(problem);
  const multipliers = new Float64Array(placeCount).fill(isCoverage ? 1 / least : 0);
  const slopes = new Float64Array(placeCount);
  const sign = isCoverage ? 1 : -1;

  const computeProfit = (billboard: number): number => {
    let sum = 0;
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++)
      sum += multipliers[places[at] as number] as number;
    return (isCoverage ? 0 : (reaches[billboard] as number)) + sign * sum - price * (costs[billboard] as number);
  };

  /** The relaxation's value over these billboards, with its slopes. It is a bound only over all of them. */
  const evaluate = (billboards: number[]): number => {
    let value = price * budget;
    for (let place = 0; place < placeCount; place++) {
      const [multiplier, cap] = [multipliers[place] as number, isCapped ? (caps[place] as number) : 0];
      value += isCoverage ? 1 - least * multiplier : cap * multiplier;
      slopes[place] = isCoverage ? -least : cap;
    }
    for (const billboard of billboards) {
      const profit = computeProfit(billboard);
      if (profit <= 0 && !pinned[billboard]) continue;
      value += profit;
      for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++) {
        slopes[places[at] as number] = (slopes[places[at] as number] as number) + sign;
      }
    }
    return value;
  };

  // Multipliers start at their most generous, so a billboard that is unprofitable now always will be.
  const possible = [...costs.keys()].filter((billboard) => pinned[billboard] || computeProfit(billboard) > 0);
  let best = evaluate(possible);
  if (!isCoverage && !isCapped) return best;
  const ceiling = isCoverage ? 1 / least : Number.POSITIVE_INFINITY;
  if (isCoverage) {
    // Start each place at its cheapest share of a billboard's cost, so that no billboard has a positive profit.
    for (const billboard of possible) {
      const [start, end] = [starts[billboard] as number, starts[billboard + 1] as number];
      const share = (price * (costs[billboard] as number)) / (end - start);
      for (const place of places.subarray(start, end))
        multipliers[place] = Math.min(multipliers[place] as number, share);
    }
  }

  const direction = new Float64Array(placeCount);
  // Steps look only at the billboards that have come near to a profit.
  const inCore = Uint8Array.from(pinned);
  const growCore = (): number[] => {
    for (const billboard of possible)
      if (!inCore[billboard] && computeProfit(billboard) > -0.5 * price * (costs[billboard] as number))
        inCore[billboard] = 1;
    return possible.filter((billboard) => inCore[billboard]);
  };
  let core = growCore();
  let kept = { value: Number.POSITIVE_INFINITY, multipliers: multipliers.slice() };
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < STEPS_PER_ROUND; step++) {
      const value = evaluate(core);
      let length = 0;
      for (let place = 0; place < placeCount; place++) {
        const [slope, multiplier] = [slopes[place] as number, multipliers[place] as number];
        const isBlocked = (slope > 0 && multiplier === 0) || (slope < 0 && multiplier === ceiling);
        direction[place] = isBlocked ? 0 : 0.7 * (direction[place] as number) + 0.3 * slope;
        length += (direction[place] as number) ** 2;
      }
      if (length === 0) break;
      const stride =
        (0.5 * 0.75 ** round * Math.max(0, Math.min(value, best) - reached)) / Math.max(length, LEAST_LENGTH);
      for (let place = 0; place < placeCount; place++) {
        multipliers[place] = Math.max(
          0,
          Math.min(ceiling, (multipliers[place] as number) - stride * (direction[place] as number)),
        );
      }
    }
    const value = evaluate(possible);
    best = Math.min(best, value);
    core = growCore();
    // Steps can run far in favour of billboards outside the core, and are too short to come back.
    if (value < kept.value) kept = { value, multipliers: multipliers.slice() };
    else multipliers.set(kept.multipliers);
  }
  return best;
}
