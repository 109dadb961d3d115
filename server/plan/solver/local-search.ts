import { placesOf } from "./problem";
import type { Selection } from "./selection";

const MAX_PASSES = 4;

/**
 * Improves places covered less `price` × cost, ignoring the budget: it tries each billboard in, takes
 * out the neighbours that no longer earn their cost, and keeps the change if it gains.
 */
export function searchLocally(selection: Selection, price: number): void {
  const { problem } = selection;
  const profit = (): number => selection.covered - price * selection.cost;
  const worthTrying = [...problem.costs.keys()].filter(
    (billboard) => placesOf(problem, billboard).length > price * selection.costOf(billboard),
  );
  for (let pass = 0, isImproving = true; pass < MAX_PASSES && isImproving; pass++) {
    isImproving = false;
    for (const billboard of worthTrying) {
      if (selection.chosen.has(billboard)) continue;
      const neighbours = soleServersOf(selection, billboard);
      const mostSaved = neighbours.reduce((sum, other) => sum + selection.costOf(other), 0);
      if (selection.gain(billboard) * problem.least + price * (mostSaved - selection.costOf(billboard)) <= 0) continue;

      const before = profit();
      selection.add(billboard);
      const removed = neighbours.filter((other) => {
        const isIdle = selection.loss(other) < price * selection.costOf(other);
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
function soleServersOf(selection: Selection, billboard: number): number[] {
  const { problem, servers } = selection;
  const found: number[] = [];
  for (const place of placesOf(problem, billboard)) {
    const serving = servers[place] as number[];
    if (serving.length !== problem.least) continue;
    for (const other of serving) if (!problem.pinned[other] && !found.includes(other)) found.push(other);
  }
  return found.sort((a, b) => selection.costOf(b) - selection.costOf(a));
}
