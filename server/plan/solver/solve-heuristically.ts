import { fillGreedily, trim } from "./greedy";
import { searchLocally } from "./local-search";
import type { Problem, Solution } from "./problem";
import { Selection } from "./selection";
import { upperBound } from "./upper-bound";

const CURVE_POINTS = 60;

export function solveHeuristically(problem: Problem): Solution {
  const isCoverage = problem.goal === "coverage";
  const { selection, margin } =
    isCoverage || problem.coversFirst ? coverMost(problem) : { selection: new Selection(problem), margin: 0 };
  let bound: number;
  if (isCoverage) {
    bound = Math.min(
      countCoverable(problem),
      Math.floor(margin > 0 ? upperBound(problem, margin, selection.covered) + 1e-6 : problem.placeCount),
    );
  } else {
    const price = fillGreedily(selection, problem.budget, (billboard) => problem.reaches[billboard] as number);
    bound = upperBound(problem, Math.max(price, problem.omittedRatio), selection.reach);
  }
  return { chosen: [...selection.chosen], bound, method: "heuristic", curve: computeCurve(problem) };
}

/** Greedy, then local search, pricing cost at the coverage per cent of the first billboard that did not fit. */
function coverMost(problem: Problem): { selection: Selection; margin: number } {
  const settle = (selection: Selection): number => {
    const gain = (billboard: number): number => selection.gain(billboard);
    trim(selection, problem.budget);
    const margin = fillGreedily(selection, problem.budget, gain);
    trim(selection, problem.budget);
    return margin;
  };
  const greedy = new Selection(problem);
  const margin = settle(greedy);
  // With money to spare, the price only has to make the cheaper of two equal plans win.
  const tinyPrice = 0.5 / problem.costs.reduce((dearest, cost) => Math.max(dearest, cost), 1);
  const improved = new Selection(problem, greedy.chosen);
  searchLocally(improved, margin || tinyPrice);
  settle(improved);
  const isBetter =
    improved.covered > greedy.covered || (improved.covered === greedy.covered && improved.cost < greedy.cost);
  return { selection: isBetter ? improved : greedy, margin };
}

function countCoverable({ places, placeCount, least }: Problem): number {
  const counts = new Uint32Array(placeCount);
  for (const place of places) counts[place] = (counts[place] as number) + 1;
  return counts.filter((count) => count >= least).length;
}

/** The places covered as a greedy choice spends up to three times the budget. */
function computeCurve(problem: Problem): Solution["curve"] {
  const selection = new Selection(problem);
  const steps = [{ budget: selection.cost, covered: selection.covered }];
  const getValue = (billboard: number): number =>
    problem.goal === "coverage" ? selection.gain(billboard) : (problem.reaches[billboard] as number);
  fillGreedily(selection, 3 * problem.budget, getValue, () =>
    steps.push({ budget: selection.cost, covered: selection.covered }),
  );
  const every = Math.ceil(steps.length / CURVE_POINTS);
  return steps.filter((_, index) => index % every === 0 || index === steps.length - 1);
}
