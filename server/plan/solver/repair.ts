import FlatQueue from "flatqueue";
import type { PricedPool } from "./greedy";
import type { Selection } from "./selection";

const ROUNDS = 12;
/** The budget is the easiest limit to get back within, so a last resort may pass it for the sake of a rule. */
const BUDGET_WEIGHT = 0.01;

/** Adds and removes billboards until every limit holds, each time losing the least for what it mends. It can fail. */
export function repair(selection: Selection, { pool, worth, prices }: PricedPool, mayOverspend: boolean): void {
  const { limits, sums, chosen, problem } = selection;
  const mend = (billboard: number): number => {
    const sign = chosen.has(billboard) ? -1 : 1;
    let mended = 0;
    limits.forEach(({ weights, most, cents }, index) => {
      const excess = (sums[index] as number) - most;
      const less = Math.max(0, excess) - Math.max(0, excess + sign * (weights[billboard] as number));
      mended += less * cents * (index === 0 ? BUDGET_WEIGHT : 1);
    });
    return mended;
  };
  /** Undefined if the step is of no use. */
  const rate = (billboard: number): number | undefined => {
    const mended = mend(billboard);
    if (mended <= 0 || problem.pinned[billboard]) return undefined;
    const price = prices[billboard] as number;
    if (chosen.has(billboard)) return (selection.loss(billboard, worth) - price) / mended;
    if (!mayOverspend && selection.cost + (problem.costs[billboard] as number) > problem.budget) return undefined;
    return selection.canAdd(billboard) ? (price - selection.completion(billboard, worth)) / mended : undefined;
  };

  for (let round = 0; round < ROUNDS && !selection.isAllowed; round++) {
    const queue = new FlatQueue<number>();
    for (const billboard of [...chosen, ...(limits.length > 1 ? pool.filter((each) => !chosen.has(each)) : [])]) {
      const ratio = rate(billboard);
      if (ratio !== undefined) queue.push(billboard, ratio);
    }
    if (queue.length === 0) return;
    while (queue.length > 0 && !selection.isAllowed) {
      const billboard = queue.pop() as number;
      const ratio = rate(billboard);
      if (ratio === undefined) continue;
      if (ratio > (queue.peekValue() ?? ratio)) queue.push(billboard, ratio);
      else if (chosen.has(billboard)) selection.remove(billboard);
      else selection.add(billboard);
    }
  }
}
