import type { Problem, Solution } from "./problem";
import { Selection } from "./selection";
import { solveExactly } from "./solve-exactly";
import { solveHeuristically } from "./solve-heuristically";

/** HiGHS usually proves a problem of this size in a second or two. */
const SMALL = { billboards: 3000, pairs: 30_000 };

export async function solve(problem: Problem): Promise<Solution> {
  const quick = solveHeuristically(problem);
  const { costs, places, omittedRatio } = problem;
  const isSmall =
    costs.length > 0 && costs.length <= SMALL.billboards && places.length <= SMALL.pairs && omittedRatio === 0;
  const chosen = isSmall ? await solveExactly(problem) : undefined;
  if (!chosen) return quick;
  const [exact, rough] = [new Selection(problem, chosen), new Selection(problem, quick.chosen)];
  const getValue = ({ covered, reach }: Selection): number => (problem.goal === "coverage" ? covered : reach);
  // When only the goal was proven in time, the heuristic may have reached it for less.
  const isRoughCheaper =
    getValue(rough) === getValue(exact) && rough.covered >= exact.covered && rough.cost < exact.cost;
  return {
    chosen: isRoughCheaper ? quick.chosen : chosen,
    bound: getValue(exact),
    method: "highs",
    curve: quick.curve,
  };
}
