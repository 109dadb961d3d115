import { type Goal, type Problem, STANDING } from "./problem";

/** A sum to maximise, over the chosen billboards and the covered places. */
export interface Worth {
  billboards?: Float64Array | undefined;
  places?: Float64Array | undefined;
}

export interface Stage extends Worth {
  name: Goal | "holds" | "changes" | "cost" | "scores";
}

export function weighGoal({ priority, reaches }: Problem, goal: Goal): Worth {
  if (goal === "impressions") return { billboards: reaches };
  return { places: goal === "priority" ? Float64Array.from(priority) : new Float64Array(priority.length).fill(1) };
}

/** What makes one plan better than another. A stage counts only where all earlier ones tie. */
export function listStages(problem: Problem): Stage[] {
  const { goals, standings, costs, scores } = problem;
  const weigh = (weights: number[]): Float64Array => Float64Array.from(standings ?? [], (each) => weights[each] ?? 0);
  const held = standings?.filter((standing) => standing === STANDING.held).length ?? 0;
  const holds = standings?.some((standing) => standing >= STANDING.held);
  return [
    ...(holds ? [{ name: "holds", billboards: weigh([0, 0, 1, held + 1]) } as const] : []),
    ...goals.map((name) => ({ name, ...weighGoal(problem, name) })),
    ...(standings ? [{ name: "changes", billboards: weigh([-1, 1, 1, 1]) } as const] : []),
    { name: "cost", billboards: costs.map((cost) => -cost) },
    { name: "scores", billboards: scores },
  ];
}

/** Sums of reach and of scores differ in their last digits with their order. */
export const findTolerance = (value: number): number => 1e-6 + 1e-12 * Math.abs(value);

/** Whether the first list of stages' values beats the second. */
export function isBetter(values: number[], others: number[]): boolean {
  const differences = values.map((value, stage) => value - (others[stage] as number));
  return (
    (differences.find((difference, stage) => Math.abs(difference) > findTolerance(values[stage] as number)) ?? 0) > 0
  );
}

/** Each goal outweighs the next by this much, which is more than any two billboards' prices differ. */
const STEP = 1e5;

/** What a sent billboard is worth to the heuristic, which settles ties in favour of fewer changes. */
export const TIE_WORTH = 1e-4;

/** The goals as one sum, for the heuristic, with what a unit of each counts for in it. */
export function blendGoals(problem: Problem): Worth & { scales: Partial<Record<Goal, number>> } {
  const { goals, reaches, priority, standings } = problem;
  const last = goals.includes("impressions") ? reaches.reduce((most, reach) => Math.max(most, reach), 1) : 1;
  const scales = Object.fromEntries(
    goals.map((goal, index) => [goal, goal === "impressions" ? 1 : last * STEP ** (goals.length - 1 - index)]),
  );
  const { impressions: byReach = 0, priority: byPriority = 0, coverage: byPlace = 0 } = scales;
  return {
    billboards: reaches.map((reach, billboard) => byReach * reach + (standings?.[billboard] ? TIE_WORTH : 0)),
    places: Float64Array.from(priority, (isFirst) => byPlace + isFirst * byPriority),
    scales,
  };
}
