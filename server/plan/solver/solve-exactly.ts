import loadHighs from "highs";
import { computeCaps, getServedPlaces, type Problem } from "./problem";
import { Selection } from "./selection";

const SECONDS_PER_STAGE = 3;

/** A sum, in the LP file format. */
const formatSum = (terms: [coefficient: number, variable: string][]): string =>
  terms
    .map(([coefficient, variable]) => `${coefficient < 0 ? "-" : "+"} ${Math.abs(coefficient)} ${variable}`)
    .join("\n ");

/**
 * The best plan, proven by HiGHS: the goal first, then the least cost, then the best scores. Each result
 * becomes a constraint on the next stage. Undefined if the goal was not proven in time.
 */
export async function solveExactly(problem: Problem): Promise<number[] | undefined> {
  const { goal, coversFirst, costs, reaches, scores, pinned, least, budget } = problem;
  const billboards = [...costs.keys()];
  const servers = Array.from({ length: problem.placeCount }, (): number[] => []);
  for (const billboard of billboards)
    for (const place of getServedPlaces(problem, billboard)) servers[place]?.push(billboard);
  const served = [...servers.keys()].filter((place) => servers[place]?.length);
  const weighted = (weights: Float64Array, sign = 1): string =>
    formatSum(billboards.map((billboard) => [sign * (weights[billboard] as number), `b${billboard}`]));
  const serving = (place: number): string => formatSum((servers[place] ?? []).map((billboard) => [1, `b${billboard}`]));
  const caps = computeCaps(problem);

  const rules = [
    `${weighted(costs)} <= ${budget}`,
    ...served.map((place) => `${serving(place)} - ${least} p${place} >= 0`),
    ...served
      .filter((place) => (servers[place]?.length ?? 0) > (caps[place] as number))
      .map((place) => `${serving(place)} <= ${caps[place]}`),
    ...billboards.filter((billboard) => pinned[billboard]).map((billboard) => `b${billboard} >= 1`),
  ];
  const coverage = {
    sum: formatSum(served.map((place) => [1, `p${place}`])),
    getFloor: (plan: Selection) => plan.covered - 0.5,
  };
  const reach = { sum: weighted(reaches), getFloor: (plan: Selection) => plan.reach * (1 - 1e-12) - 1e-6 };
  const goals = goal === "coverage" ? [coverage] : coversFirst ? [coverage, reach] : [reach];
  const stages = [
    ...goals,
    { sum: weighted(costs, -1), getFloor: (plan: Selection) => -plan.cost - 0.5 },
    { sum: weighted(scores), getFloor: () => 0 },
  ];
  const variables = [...billboards.map((billboard) => `b${billboard}`), ...served.map((place) => `p${place}`)];

  const highs = await loadHighs();
  let best: Selection | undefined;
  const held: ((plan: Selection) => boolean)[] = [(plan) => plan.cost <= budget];
  for (const [index, { sum, getFloor }] of stages.entries()) {
    const model = `Maximize\n ${sum}\nSubject To\n${rules.map((rule, number) => ` r${number}: ${rule}`).join("\n")}\nBinary\n ${variables.join("\n ")}\nEnd`;
    const answer = highs.solve(model, {
      time_limit: SECONDS_PER_STAGE,
      mip_rel_gap: 0,
      mip_feasibility_tolerance: 1e-9,
    });
    const plan =
      answer.Status === "Optimal"
        ? new Selection(
            problem,
            billboards.filter((billboard) => (answer.Columns[`b${billboard}`]?.Primal ?? 0) > 0.5),
          )
        : undefined;
    // HiGHS works to a tolerance, so its plan is checked again in exact sums.
    if (!plan || !held.every((holds) => holds(plan)))
      return index < goals.length ? undefined : [...(best?.chosen ?? [])];
    best = plan;
    const floor = getFloor(plan);
    rules.push(`${sum} >= ${floor}`);
    held.push((later) => getFloor(later) >= floor);
  }
  return [...(best?.chosen ?? [])];
}
