import FlatQueue from "flatqueue";
import type { Selection } from "./selection";

/**
 * Repeatedly adds the billboard with the most value for its cost, while the budget lasts.
 * Returns the value per cent of the first billboard that did not fit, or 0 if all did.
 */
export function fillGreedily(
  selection: Selection,
  budget: number,
  getValue: (billboard: number) => number,
  onAdd?: () => void,
): number {
  const queue = new FlatQueue<number>();
  for (let billboard = 0; billboard < selection.problem.costs.length; billboard++) {
    const worth = selection.chosen.has(billboard) ? 0 : getValue(billboard);
    if (worth > 0) queue.push(billboard, -worth / selection.getCost(billboard));
  }
  let margin = 0;
  for (let billboard = queue.pop(); billboard !== undefined; billboard = queue.pop()) {
    const isAffordable = selection.cost + selection.getCost(billboard) <= budget;
    if (!isAffordable && margin > 0) continue;
    // A billboard's value only falls as others are added, so only the head of the queue needs recomputing.
    const ratio = getValue(billboard) / selection.getCost(billboard);
    if (ratio === 0 || !selection.isWithinCaps(billboard, 1)) continue;
    if (-ratio > (queue.peekValue() ?? 0)) queue.push(billboard, -ratio);
    else if (!isAffordable) margin = ratio;
    else {
      selection.add(billboard);
      onAdd?.();
    }
  }
  return margin;
}

/** Removes the billboards that add the least coverage for their cost, until none is redundant and the budget holds. */
export function trim(selection: Selection, budget: number): void {
  const queue = new FlatQueue<number>();
  // Among redundant billboards, the most expensive goes first.
  const priority = (billboard: number): number =>
    selection.loss(billboard) / selection.getCost(billboard) || -selection.getCost(billboard);
  for (const billboard of selection.removable) queue.push(billboard, priority(billboard));
  for (let billboard = queue.pop(); billboard !== undefined; billboard = queue.pop()) {
    const now = priority(billboard);
    if (now > (queue.peekValue() ?? now)) queue.push(billboard, now);
    else if (now < 0 || selection.cost > budget) selection.remove(billboard);
  }
}
