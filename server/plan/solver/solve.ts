import { computeCurve } from "./budget-curve";
import { findStart } from "./find-start";
import {
  type Conflict,
  type Effort,
  type Goal,
  listBillboards,
  type Problem,
  restrict,
  type Solution,
} from "./problem";
import { findUseful } from "./reduce";
import { Selection } from "./selection";
import { solveExactly } from "./solve-exactly";
import { solveHeuristically } from "./solve-heuristically";
import { findTolerance, weighGoal } from "./stages";

/** HiGHS usually proves a problem of this size in a few seconds. */
const SMALL = { billboards: 3000, pairs: 30_000 };

export async function solve({ forced, ...given }: Problem, effort: Effort = "full"): Promise<Solution | Conflict> {
  const whole = forced ? { ...given, pinned: forced.bought } : given;
  const useful = forced?.isWhole ? listBillboards(whole).filter((each) => whole.pinned[each]) : findUseful(whole);
  const problem = useful.length < whole.costs.length ? restrict(whole, useful) : whole;
  let rough = solveHeuristically(problem);
  // Buying nothing keeps any rule on shares, and is no plan.
  if (!rough.chosen || (rough.chosen.length === 0 && problem.limits.length > 0)) {
    const start = await findStart(problem);
    if (Array.isArray(start)) rough = solveHeuristically(problem, start);
    else if (!rough.chosen || start.conflict.length > 0) return start;
  }
  const { chosen = [], bound, gap } = rough;
  const { costs, places, isComplete, goals } = problem;
  const isSmall = costs.length > 0 && costs.length <= SMALL.billboards && places.length <= SMALL.pairs;
  const toWhole = (billboards: number[]): number[] => billboards.map((billboard) => useful[billboard] as number);
  const curve = computeCurve(given);
  if (!isSmall || effort === "quick")
    return { chosen: toWhole(chosen), bound, gap, method: "heuristic", isFinal: !isSmall, curve };

  const exact = await solveExactly(problem, chosen);
  const last = goals.at(-1) as Goal;
  const reached = new Selection(problem, exact.chosen).measure(weighGoal(problem, last));
  // HiGHS's bound holds only among the billboards that it saw, and a run that is cut short early may have none.
  const own = isComplete ? (exact.bounds[last] as number) : Number.POSITIVE_INFINITY;
  const least = Number.isFinite(own) && problem.standings ? own : Math.min(own, bound);
  const lastGap = least > reached + findTolerance(reached) ? { goal: last, share: 1 - reached / least } : undefined;
  return {
    chosen: toWhole(exact.chosen),
    bound: least,
    gap: exact.gap && exact.gap.goal !== last ? exact.gap : lastGap,
    method: "highs",
    isFinal: true,
    curve,
  };
}
