import { getServedPlaces } from "./problem";
import type { Selection } from "./selection";

const MAX_PASSES = 4;

/**
 * Increases (places covered − `price` × cost), ignoring the budget. It adds each billboard in turn, removes
 * the neighbours that are no longer worth their cost, and keeps the change if the total rose.
 */
export function searchLocally(selection: Selection, price: number): void {
  const { problem } = selection;
  const profit = (): number => selection.covered - price * selection.cost;
  const worthTrying = [...problem.costs.keys()].filter(
    (billboard) => getServedPlaces(problem, billboard).length > price * selection.getCost(billboard),
  );
  for (let pass = 0, isImproving = true; pass < MAX_PASSES && isImproving; pass++) {
    isImproving = false;
    for (const billboard of worthTrying) {
      if (selection.chosen.has(billboard)) continue;
      const neighbours = findSoleServers(selection, billboard);
      const mostSaved = neighbours.reduce((sum, other) => sum + selection.getCost(other), 0);
      if (selection.gain(billboard) * problem.least + price * (mostSaved - selection.getCost(billboard)) <= 0) continue;

      const before = profit();
      selection.add(billboard);
      const removed = neighbours.filter((other) => {
        const isIdle = selection.loss(other) < price * selection.getCost(other);
        if (isIdle) selection.remove(other);
        return isIdle;
      });
      if (profit() > before + 1e-9 && selection.isWithinCaps(billboard, 0)) isImproving = true;
      else {
        selection.remove(billboard);
        for (const other of removed) selection.add(other);
      }
    }
  }
}

/** The unpinned billboards that one of this billboard's places now depends on, dearest first. */
function findSoleServers(selection: Selection, billboard: number): number[] {
  const { problem, servers } = selection;
  const found: number[] = [];
  for (const place of getServedPlaces(problem, billboard)) {
    const serving = servers[place] as number[];
    if (serving.length !== problem.least) continue;
    for (const other of serving) if (!problem.pinned[other] && !found.includes(other)) found.push(other);
  }
  return found.sort((a, b) => selection.getCost(b) - selection.getCost(a));
}
