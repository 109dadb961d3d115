import { withIntegerModel } from "./integer-model";
import type { Goal, Problem, Solution } from "./problem";
import { Selection } from "./selection";
import { findTolerance, isBetter, listStages, type Stage } from "./stages";
import { startStopwatch } from "./stopwatch";

/** For all stages together, while each is proven. */
const SECONDS = 10;
/** For the scores, and for each stage after one that was not proven. */
const BRIEF_SECONDS = 0.5;
/** Among more billboards than this, the last hundredth of a percent of impressions takes nearly all of the time. */
const FEW_BILLBOARDS = 50;

export interface Exact extends Pick<Solution, "chosen" | "gap"> {
  /** By goal, HiGHS's bound. It holds for plans that do as well on the earlier goals. */
  bounds: Partial<Record<Goal, number>>;
}

/** Improves a plan stage by stage, each result becoming a constraint on the next. When time runs out, the best so far stays. */
export function solveExactly(problem: Problem, start: number[]): Promise<Exact> {
  const stages = listStages(problem);
  const measure = (plan: Selection): number[] => stages.map((stage) => plan.measure(stage));
  const isGoal = (name: Stage["name"]): name is Goal => problem.goals.includes(name as Goal);

  return withIntegerModel(problem, (model) => {
    const exact: Omit<Exact, "chosen"> = { bounds: {} };
    let best = new Selection(problem, start);
    const readSeconds = startStopwatch();
    let deadline = SECONDS;
    for (const stage of stages) {
      const { name } = stage;
      const seconds = Math.max(BRIEF_SECONDS, name === "scores" ? 0 : deadline - readSeconds());
      const gap = name === "impressions" && problem.costs.length > FEW_BILLBOARDS ? 1e-4 : 0;
      const run = model.maximise(stage, { seconds, gap, start: best });
      if (run.plan && isBetter(measure(run.plan), measure(best))) best = run.plan;
      const value = best.measure(stage);
      const isWhole = name !== "impressions" && name !== "scores";
      const bound = isWhole ? Math.floor(run.bound + 1e-6) : run.bound;
      const isProven = run.isProven && (gap === 0 || bound <= value + findTolerance(value));
      if (isGoal(name)) exact.bounds[name] = isProven ? value : bound;
      if (isGoal(name) && !isProven && bound > value) exact.gap ??= { goal: name, share: 1 - value / bound };
      if (!isProven) deadline = 0;
      model.demand(stage, value - (isWhole ? 0.5 : findTolerance(value)));
    }
    return { ...exact, chosen: [...best.chosen] };
  });
}
