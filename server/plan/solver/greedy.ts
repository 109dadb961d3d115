import FlatQueue from "flatqueue";
import type { Selection } from "./selection";
import type { Worth } from "./stages";

/** What the heuristic chooses among, and by what. */
export interface PricedPool {
  pool: number[];
  worth: Worth;
  /** By billboard, above 0: its cost, or what it uses of every limit at that limit's multiplier. */
  prices: Float64Array;
}

interface FillOptions {
  budget?: number;
  /** Heeds only the budget, and ends at the first billboard that it turns away. */
  stops?: boolean;
  onAdd?: () => void;
}

/**
 * Repeatedly adds the billboard with the most gain for its price, among those that keep the limits.
 * With `stops`, returns that ratio for the billboard that it stopped at, or 0 if the budget was enough.
 */
export function fillGreedily(
  selection: Selection,
  { pool, worth, prices }: PricedPool,
  options: FillOptions = {},
): number {
  const { costs } = selection.problem;
  const { budget = selection.problem.budget, stops, onAdd } = options;
  // A rule on shares has room again once others have been bought, so those that it turns away wait.
  const [queue, waiting] = [new FlatQueue<number>(), new FlatQueue<number>()];
  const rate = (billboard: number): number => selection.gain(billboard, worth) / (prices[billboard] as number);
  const isAffordable = (billboard: number): boolean => selection.cost + (costs[billboard] as number) <= budget;
  for (const billboard of pool) {
    const ratio = stops || isAffordable(billboard) ? rate(billboard) : 0;
    if (ratio > 0) queue.push(billboard, -ratio);
  }
  const takeNext = (): number | undefined => {
    while (waiting.length > 0 && !isAffordable(waiting.peek() as number)) waiting.pop();
    const isDue = waiting.length > 0 && (waiting.peekValue() as number) <= (queue.peekValue() ?? 0);
    return (isDue && selection.keepsLimits(waiting.peek() as number, 1) ? waiting : queue).pop();
  };
  for (let billboard = takeNext(); billboard !== undefined; billboard = takeNext()) {
    if (!stops && !isAffordable(billboard)) continue;
    // A billboard's gain only falls as others are added, so only the head of the queue needs recomputing.
    const ratio = rate(billboard);
    if (ratio === 0 || !selection.canAdd(billboard)) continue;
    if (-ratio > (queue.peekValue() ?? 0)) queue.push(billboard, -ratio);
    else if (!isAffordable(billboard)) return ratio;
    else if (!stops && !selection.keepsLimits(billboard, 1)) waiting.push(billboard, -ratio);
    else {
      selection.add(billboard);
      onAdd?.();
    }
  }
  return 0;
}

/** Removes the billboards that bring nothing, dearest first, as far as the limits allow. */
export function dropIdle(selection: Selection, worth: Worth): void {
  const { costs } = selection.problem;
  const isIdle = (billboard: number): boolean => costs[billboard] !== 0 && selection.loss(billboard, worth) === 0;
  const idle = selection.removable.filter(isIdle).sort((a, b) => (costs[b] as number) - (costs[a] as number));
  for (const billboard of idle)
    if (isIdle(billboard) && selection.keepsLimits(billboard, -1)) selection.remove(billboard);
}
