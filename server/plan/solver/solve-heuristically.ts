import { Heuristic } from "./heuristic";
import { type Goal, listBillboards, type Problem, type Solution, STANDING } from "./problem";
import { Relaxation } from "./relaxation";
import { Selection } from "./selection";
import { findTolerance, weighGoal } from "./stages";
import { tightenBound } from "./upper-bound";

/** `chosen` is absent if no plan within the limits was found. */
export interface HeuristicResult extends Pick<Solution, "bound" | "gap"> {
  chosen: number[] | undefined;
}

/** A good plan, and a proven bound. `start` is a plan that is known to keep every limit. */
export function solveHeuristically(problem: Problem, start?: number[]): HeuristicResult {
  const held = holdBillboards(problem);
  const rough = held && improve(held, start);
  if (!rough?.chosen) return improve(problem, start);
  if (problem.standings?.every((standing, billboard) => standing < STANDING.held || held?.pinned[billboard]))
    return rough;
  // Another choice among the held billboards might do better, so only the free problem's bound is sure.
  const goal = problem.goals.at(-1) as Goal;
  const { bound } = improve({ ...problem, goals: [goal] }, rough.chosen);
  const share = 1 - new Selection(problem, rough.chosen).measure(weighGoal(problem, goal)) / bound;
  return { chosen: rough.chosen, bound, gap: share > 0 ? { goal, share } : undefined };
}

/** The problem with as many of a revision's held billboards pinned as the budget allows. */
function holdBillboards(problem: Problem): Problem | undefined {
  const { standings, costs, budget, pinned } = problem;
  const standing = (billboard: number): number => standings?.[billboard] ?? STANDING.new;
  const held = standings ? listBillboards(problem).filter((billboard) => standing(billboard) >= STANDING.held) : [];
  if (held.length === 0) return undefined;
  const selection = new Selection(problem);
  for (const billboard of held.sort((a, b) => standing(b) - standing(a) || (costs[a] as number) - (costs[b] as number)))
    if (selection.canAdd(billboard) && selection.cost + (costs[billboard] as number) <= budget)
      selection.add(billboard);
  return { ...problem, pinned: pinned.map((_, billboard) => Number(selection.chosen.has(billboard))) };
}

/** Greedy first. Then the relaxation of the first goal that is not wholly met gives a bound, and prices for a local search. */
function improve(problem: Problem, start: number[] | undefined): HeuristicResult {
  const heuristic = new Heuristic(problem, start);
  const required = new Uint8Array(problem.needs.length);
  let gap: Solution["gap"];
  let bound = 0;
  for (const goal of problem.goals) {
    const isLast = goal === problem.goals.at(-1);
    if (gap && !isLast) continue;
    const worth = heuristic.onlyCoverable(weighGoal(problem, goal));
    const measure = (): number => heuristic.latest.measure(worth);
    const relaxation = new Relaxation(problem, worth, required);
    bound = worth.places?.reduce((sum, each) => sum + each, 0) ?? Number.POSITIVE_INFINITY;
    if (measure() < bound) {
      const tight = tightenBound(relaxation, heuristic.guessMultipliers(goal, !gap), measure());
      bound = Math.min(bound, worth.places ? Math.floor(tight.bound + 1e-6) : tight.bound);
      if (!gap) heuristic.searchAtPrices(goal, relaxation, tight.core);
    } else if (isLast) heuristic.searchAtPrices(goal, relaxation);
    if (measure() < bound - findTolerance(bound)) gap ??= { goal, share: 1 - measure() / bound };
    // Only a goal that is met at every place says which places a rival plan must cover.
    if (worth.places?.every((each, place) => !each || heuristic.latest.isCovered(place)))
      for (const [place, each] of worth.places.entries()) required[place] ||= each;
  }
  return { chosen: heuristic.best && [...heuristic.best.chosen], bound, gap };
}
