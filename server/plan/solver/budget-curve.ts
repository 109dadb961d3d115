import { fillGreedily } from "./greedy";
import { listBillboards, type Problem, type Solution } from "./problem";
import { Selection } from "./selection";
import { weighGoal } from "./stages";

const CURVE_POINTS = 60;

/** The places covered as a greedy choice for the last goal spends up to three times the budget, under no rule. */
export function computeCurve(problem: Problem): Solution["curve"] {
  const { goals, costs, budget } = problem;
  const selection = new Selection(problem);
  const steps = [{ budget: selection.cost, covered: selection.covered }];
  const worth = weighGoal(problem, goals.at(-1) ?? "coverage");
  fillGreedily(
    selection,
    { pool: listBillboards(problem), worth, prices: costs.map((cost) => cost || 0.5) },
    {
      budget: 3 * budget,
      stops: true,
      onAdd: () => steps.push({ budget: selection.cost, covered: selection.covered }),
    },
  );
  const every = Math.ceil(steps.length / CURVE_POINTS);
  return steps.filter((_, index) => index % every === 0 || index === steps.length - 1);
}
