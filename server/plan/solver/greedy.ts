import FlatQueue from "flatqueue";
import type { Selection } from "./selection";
import type { Worth } from "./stages";

/** What the heuristic chooses among, and by what. */
export interface Market {
  pool: number[];
  worth: Worth;
  /** By billboard, above 0: its cost, or what it uses of every limit at that limit's multiplier. */
  prices: Float64Array;
}

interface FillOptions {
  fits?: (billboard: number) => boolean;
  /** Ends at the first billboard that does not fit, which spares sorting the rest. */
  stops?: boolean;
  onAdd?: () => void;
}

/**
 * Repeatedly adds the billboard with the most gain for its price, among those that fit.
 * Returns that ratio for the first billboard that did not fit, or 0 if all did.
 */
export function fillGreedily(selection: Selection, { pool, worth, prices }: Market, options: FillOptions = {}): number {
  const { fits = (billboard) => selection.keepsLimits(billboard, 1), stops, onAdd } = options;
  const queue = new FlatQueue<number>();
  const rate = (billboard: number): number => selection.gain(billboard, worth) / (prices[billboard] as number);
  for (const billboard of pool) {
    const ratio = stops || fits(billboard) ? rate(billboard) : 0;
    if (ratio > 0) queue.push(billboard, -ratio);
  }
  let margin = 0;
  for (let billboard = queue.pop(); billboard !== undefined; billboard = queue.pop()) {
    const isFitting = fits(billboard);
    if (!isFitting && margin > 0) continue;
    // A billboard's gain only falls as others are added, so only the head of the queue needs recomputing.
    const ratio = rate(billboard);
    if (ratio === 0 || !selection.canAdd(billboard)) continue;
    if (-ratio > (queue.peekValue() ?? 0)) queue.push(billboard, -ratio);
    else if (isFitting) {
      selection.add(billboard);
      onAdd?.();
    } else if (stops) return ratio;
    else margin = ratio;
  }
  return margin;
}

/** Removes the billboards that bring nothing, dearest first, as far as the limits allow. */
export function dropIdle(selection: Selection, worth: Worth): void {
  const { costs } = selection.problem;
  const isIdle = (billboard: number): boolean => costs[billboard] !== 0 && selection.loss(billboard, worth) === 0;
  const idle = selection.removable.filter(isIdle).sort((a, b) => (costs[b] as number) - (costs[a] as number));
  for (const billboard of idle)
    if (isIdle(billboard) && selection.keepsLimits(billboard, -1)) selection.remove(billboard);
}
