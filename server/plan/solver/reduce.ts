import { getServedPlaces, listBillboards, type Problem } from "./problem";
import { Selection } from "./selection";

/** Above this, comparing billboards with each other costs more than it saves. */
const MAX_COMPARED = 30_000;

/** The billboards that some best plan is made of. */
export function findUseful(problem: Problem): number[] {
  const { costs, scores, pinned, budget, goals, needs, most } = problem;
  const pins = new Selection(problem);
  const affordable = listBillboards(problem).filter(
    (billboard) => pinned[billboard] || (pins.cost + (costs[billboard] as number) <= budget && pins.canAdd(billboard)),
  );
  if (goals.includes("impressions") || affordable.length > MAX_COMPARED) return affordable;

  // Whatever could stand in for a billboard comes before it.
  affordable.sort(
    (a, b) => (costs[a] as number) - (costs[b] as number) || (scores[b] as number) - (scores[a] as number) || a - b,
  );
  const standIns = Array.from(needs, (): number[] => []);
  const useful = affordable.filter((billboard) => {
    const served = getServedPlaces(problem, billboard);
    const [fewest = []] = Array.from(served, (place) => standIns[place] as number[]).sort(
      (a, b) => a.length - b.length,
    );
    let wanted = served.reduce((need, place) => Math.max(need, needs[place] as number), 1);
    for (const other of canGo(problem, billboard) ? fewest : []) {
      const wider = getServedPlaces(problem, other);
      const isCapped = most < Number.POSITIVE_INFINITY && wider.length > served.length;
      const isLighter = problem.limits.every(
        ({ weights }) => (weights[other] as number) <= (weights[billboard] as number),
      );
      if (!isCapped && isLighter && served.every((place) => wider.includes(place)) && --wanted === 0) return false;
    }
    // One with a rival offer may not be free to stand in.
    if (!problem.units[billboard]) for (const place of served) standIns[place]?.push(billboard);
    return true;
  });
  return useful.sort((a, b) => a - b);
}

/** False if a plan could want it for more than its places: it is pinned, sent or free, or it helps a rule to hold. */
function canGo({ pinned, standings, costs, limits }: Problem, billboard: number): boolean {
  const helps = limits.some(({ weights }) => (weights[billboard] as number) < 0);
  return !pinned[billboard] && !standings?.[billboard] && costs[billboard] !== 0 && !helps;
}
