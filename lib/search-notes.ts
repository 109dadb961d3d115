import type { Dataset } from "./dataset";
import { findByRef } from "./dataset-refs";
import { formatShare } from "./format";
import { listRadii } from "./radius-rule";
import type { Question } from "./search-request";

/** Two decimals can put a point 700 m off, which is a third of this. */
const SMALL_RADIUS_M = 2000;
const REAL_SHARE = 0.1;

export const findBillboardSets = (datasets: Dataset[], refs: string[]): Dataset[] => [
  ...new Set(refs.flatMap((ref) => findByRef(datasets, "billboards", ref) ?? [])),
];

/** A sentence for each searched dataset whose positions are too rough for the distances asked about. */
export function noteCoarsePositions(question: Question, datasets: Dataset[]): string[] {
  const circles = [{ places: question.places, radiusM: Math.min(...listRadii(question)) }, ...question.exclusions];
  const small = circles.filter(({ radiusM }) => radiusM <= SMALL_RADIUS_M);
  const measured = small.flatMap(({ places }) => [
    ...findBillboardSets(datasets, question.billboards),
    findByRef(datasets, "places", places) ?? [],
  ]);
  return [...new Set(measured.flat())].flatMap(({ name, kind, rows, coarseCoordinates = 0 }) => {
    if (coarseCoordinates === 0 || coarseCoordinates < REAL_SHARE * rows) return [];
    const share = coarseCoordinates >= rows ? "All" : formatShare(coarseCoordinates, rows);
    return `${share} of the ${kind} in "${name}" have coordinates rounded to about 1 km, so distances can be 700 m off.`;
  });
}

/** The priced datasets that state no currency, where all of the others agree on one. */
export function findCurrencyGap(billboardSets: Dataset[]): { currency: string; unstated: Dataset[] } | undefined {
  const priced = billboardSets.filter(({ blankFields, revision }) => revision > 0 || !blankFields?.includes("cost"));
  const [currency, other] = new Set(priced.map((dataset) => dataset.currency).filter(Boolean));
  const unstated = priced.filter((dataset) => !dataset.currency);
  return currency && !other && unstated.length > 0 ? { currency, unstated } : undefined;
}
