import FlatQueue from "flatqueue";
import type { Selection } from "./selection";

/**
 * Adds the billboard that is worth most for its cost, again and again, while the budget lasts.
 * Returns the worth for a hundredth at which the budget first turned one away, or 0 if it never did.
 */
export function fillGreedily(
  selection: Selection,
  budget: number,
  worthOf: (billboard: number) => number,
  onAdd?: () => void,
): number {
  const queue = new FlatQueue<number>();
  for (let billboard = 0; billboard < selection.problem.costs.length; billboard++) {
    const worth = selection.chosen.has(billboard) ? 0 : worthOf(billboard);
    if (worth > 0) queue.push(billboard, -worth / selection.costOf(billboard));
  }
  let margin = 0;
  for (let billboard = queue.pop(); billboard !== undefined; billboard = queue.pop()) {
    const isAffordable = selection.cost + selection.costOf(billboard) <= budget;
    if (!isAffordable && margin > 0) continue;
    // Worth only falls as others are added, so it needs checking only at the head of the queue.
    const ratio = worthOf(billboard) / selection.costOf(billboard);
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

/** Removes the billboards that lose least for their cost, until the rest are within budget and all needed. */
export function trim(selection: Selection, budget: number): void {
  const queue = new FlatQueue<number>();
  // Of several that lose nothing, the dearest goes first.
  const priority = (billboard: number): number =>
    selection.loss(billboard) / selection.costOf(billboard) || -selection.costOf(billboard);
  for (const billboard of selection.removable) queue.push(billboard, priority(billboard));
  for (let billboard = queue.pop(); billboard !== undefined; billboard = queue.pop()) {
    const now = priority(billboard);
    if (now > (queue.peekValue() ?? now)) queue.push(billboard, now);
    else if (now < 0 || selection.cost > budget) selection.remove(billboard);
  }
}
