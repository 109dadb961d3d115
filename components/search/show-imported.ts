import type { DatasetRef } from "@/lib/dataset";
import { chooseNewestPair } from "@/lib/first-choice";
import { WITHOUT_PLACE_CONDITIONS } from "@/lib/search-url";
import type { Search } from "./use-search";

/** Puts a dataset that has just been imported into the search. */
export function showImported({ url, datasets = [], change }: Search, { kind, name }: DatasetRef): void {
  const isOnDemo = datasets.some(
    (dataset) => dataset.synthetic && dataset.kind === "places" && dataset.name === url.places,
  );
  const billboards = url.billboards.includes(name) ? url.billboards : [name];
  change({
    ...(isOnDemo && chooseNewestPair(datasets, false)),
    ...(kind === "billboards"
      ? { billboards, ...(billboards !== url.billboards && { where: null }) }
      : { places: name, brand: null, category: null, ...WITHOUT_PLACE_CONDITIONS }),
  });
}
