import { counted, formatCount, formatMoney } from "./format";
import type { Obstacle, PlaceNames, SwapEffect } from "./why";

export const andList = new Intl.ListFormat("en-GB");

/** "Acme 1, Acme 2, Acme 3 and 4 more". */
export function listPlaceNames({ count, names }: PlaceNames): string {
  if (names.length === 0) return counted(count, "place");
  return andList.format(count > names.length ? [...names, `${formatCount(count - names.length)} more`] : names);
}

export function describeObstacle(obstacle: Obstacle, currency: string): string {
  switch (obstacle.kind) {
    case "budget":
      return `${formatMoney(obstacle.over, currency)} over the budget`;
    case "rule":
      return `Breaks the rule “${obstacle.rule}”`;
    case "most":
      return `Gives ${obstacle.place} more than ${counted(obstacle.most, "billboard")}`;
    case "max-new":
      return `Passes the limit of ${counted(obstacle.maxNew, "new billboard")}`;
  }
}

export const formatCostChange = (change: number, currency: string): string =>
  change === 0 ? "Same cost" : `${change > 0 ? "+" : "−"}${formatMoney(Math.abs(change), currency)}`;

/** What to know before a swap, worst first. */
export function listConsequences(
  { obstacles, lost, gained }: SwapEffect,
  currency: string,
): { text: string; isGood: boolean }[] {
  return [
    ...obstacles.map((obstacle) => ({ text: describeObstacle(obstacle, currency), isGood: false })),
    ...(lost.count > 0 ? [{ text: `Leaves ${listPlaceNames(lost)} uncovered`, isGood: false }] : []),
    ...(gained.count > 0 ? [{ text: `Covers ${listPlaceNames(gained)}`, isGood: true }] : []),
  ];
}
