import type { PricedPool } from "./greedy";
import { getServedPlaces, listServers } from "./problem";
import type { Selection } from "./selection";

const MAX_PASSES = 4;

/**
 * Increases worth less price, whatever the limits. It adds each billboard in turn, or all that a place misses,
 * removes the neighbours that are no longer worth their price, and keeps the change if the total rose.
 */
export function searchLocally(selection: Selection, pricedPool: PricedPool): void {
  const { problem } = selection;
  const { pool, worth, prices } = pricedPool;
  const price = (billboard: number): number => prices[billboard] as number;
  const servers = problem.needs.some((need) => need > 1) ? listServers(problem, pool) : [];

  /** Each of `count` billboards is picked after the one before it has been added. */
  const tryAdding = (count: number, pick: () => number | undefined): boolean => {
    const [added, neighbours, removed]: [number[], number[], number[]] = [[], [], []];
    let profit = 0;
    for (let billboard = pick(); billboard !== undefined; billboard = added.length < count ? pick() : undefined) {
      neighbours.push(...findSoleServers(selection, billboard));
      profit += selection.completion(billboard, worth) - price(billboard);
      selection.add(billboard);
      added.push(billboard);
    }
    for (const other of neighbours) {
      const saved = price(other) - selection.loss(other, worth);
      if (saved <= 0 || !selection.chosen.has(other) || added.includes(other)) continue;
      profit += saved;
      selection.remove(other);
      removed.push(other);
    }
    const slack = 1e-9 * added.reduce((sum, billboard) => sum + price(billboard), 0);
    if (profit > slack && added.every((billboard) => selection.isWithinCaps(billboard, 0))) return true;
    for (const billboard of added) selection.remove(billboard);
    for (const other of removed) selection.add(other);
    return false;
  };

  /** Each of a place's billboards may be worth its price alone, though together they are not. */
  const tryDropping = (place: number): boolean => {
    const serving = (selection.servers[place] as number[]).filter((billboard) => !problem.pinned[billboard]);
    let profit = 0;
    for (const billboard of serving) {
      profit += price(billboard) - selection.loss(billboard, worth);
      selection.remove(billboard);
    }
    if (profit <= 0) for (const billboard of serving) selection.add(billboard);
    return profit > 0;
  };

  const pickFor = (place: number): number | undefined => {
    let [best, bestProfit]: [number | undefined, number] = [undefined, Number.NEGATIVE_INFINITY];
    for (const billboard of servers[place] ?? []) {
      const profit = selection.gain(billboard, worth) - price(billboard);
      if (profit > bestProfit && selection.isFree(billboard)) [best, bestProfit] = [billboard, profit];
    }
    return best;
  };

  for (let pass = 0, isImproving = true; pass < MAX_PASSES && isImproving; pass++) {
    isImproving = false;
    for (const billboard of pool) {
      if (!selection.isFree(billboard)) continue;
      const mostSaved = findSoleServers(selection, billboard).reduce((sum, other) => sum + price(other), 0);
      if (selection.completion(billboard, worth) + mostSaved > price(billboard) && tryAdding(1, () => billboard))
        isImproving = true;
    }
    servers.forEach((_, place) => {
      const missing = selection.missing[place] as number;
      if (missing > 1 ? tryAdding(missing, () => pickFor(place)) : missing === 0 && tryDropping(place))
        isImproving = true;
    });
    for (const billboard of selection.removable)
      if (selection.loss(billboard, worth) < price(billboard)) selection.remove(billboard);
  }
}

/** The unpinned billboards that one of this billboard's places now depends on, dearest first. */
function findSoleServers({ problem, servers, missing }: Selection, billboard: number): number[] {
  const found: number[] = [];
  for (const place of getServedPlaces(problem, billboard)) {
    if (missing[place] !== 0) continue;
    for (const other of servers[place] as number[])
      if (!problem.pinned[other] && !found.includes(other)) found.push(other);
  }
  return found.sort((a, b) => (problem.costs[b] as number) - (problem.costs[a] as number));
}
