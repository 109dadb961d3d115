import { type Dataset, type DatasetRef, DEMO_BRAND } from "@/lib/dataset";
import type { Search, UrlChange } from "./use-search";

/** The newest imported pair if there is one, and otherwise the demo. */
export function firstChoice(datasets: Dataset[]): UrlChange {
  const choices = [false, true].map((synthetic) => pairOf(datasets, synthetic));
  return (
    choices.find((choice) => choice.billboards && choice.places) ??
    choices.find((choice) => choice.billboards || choice.places) ??
    {}
  );
}

/** The newest billboards and places of the demo, or of what was imported. The two are never mixed. */
export function pairOf(datasets: Dataset[], synthetic: boolean): UrlChange {
  const newest = (kind: Dataset["kind"]): string | null =>
    datasets.find((dataset) => dataset.kind === kind && dataset.synthetic === synthetic)?.name ?? null;
  const billboards = newest("billboards");
  return {
    billboards: billboards === null ? null : [billboards],
    places: newest("places"),
    where: null,
    exclude: null,
    area: null,
    brand: synthetic ? [DEMO_BRAND] : null,
    category: null,
  };
}

/** Puts a dataset that has just been imported into the search. */
export function showImported({ url, datasets = [], change }: Search, { kind, name }: DatasetRef): void {
  const isOnDemo = datasets.some(
    (dataset) => dataset.synthetic && dataset.kind === "places" && dataset.name === url.places,
  );
  const billboards = url.billboards.includes(name) ? url.billboards : [name];
  change({
    ...(isOnDemo && pairOf(datasets, false)),
    ...(kind === "billboards"
      ? { billboards, ...(billboards !== url.billboards && { where: null }) }
      : { places: name, brand: null, category: null }),
  });
}
