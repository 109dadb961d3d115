import type { Dataset, DatasetRef } from "@/lib/dataset";
import { chooseNewestPair } from "@/lib/first-choice";
import { MAX_DATASETS } from "@/lib/search-request";
import {
  type SearchUrl,
  type UrlChange,
  WITHOUT_BILLBOARD_CONDITIONS,
  WITHOUT_PLACE_CONDITIONS,
} from "@/lib/search-url";

/** It has its own currency, since the list of datasets may not have it yet. */
export interface Imported extends DatasetRef {
  currency: string | undefined;
  /** False if it replaced a dataset. */
  isNew: boolean;
  /** Those that were asked of Overture. */
  brands?: string[] | undefined;
}

/** Another vendor's grid joins the user's own. A new shop list, or another currency, begins another job. */
export function joinsSearch({ billboards }: SearchUrl, datasets: Dataset[], imported: Imported[]): boolean {
  const grids = imported.filter(({ kind }) => kind === "billboards");
  // Replacing one of the searched grids leaves the others in the search.
  if (grids.some(({ name, isNew }) => !isNew && billboards.includes(name))) return true;
  const searched = datasets.filter(({ kind, name }) => kind === "billboards" && billboards.includes(name));
  const together = [...searched, ...grids];
  return (
    !imported.some(({ kind, isNew }) => kind === "places" && isNew) &&
    !searched.some(({ synthetic }) => synthetic) &&
    new Set(together.flatMap(({ currency }) => currency || [])).size <= 1 &&
    new Set(together.map(({ name }) => name)).size <= MAX_DATASETS
  );
}

/** Puts a batch into the search: its grids as one inventory, and its last places. With `joins`, the old grids stay. */
export function chooseImported(
  url: SearchUrl,
  datasets: Dataset[],
  imported: Pick<Imported, "kind" | "name" | "brands">[],
  joins: boolean,
): UrlChange {
  const hasOwnPlaces = datasets.some(
    ({ synthetic, kind, name }) => !synthetic && kind === "places" && name === url.places,
  );
  const isOnDemo = datasets.some(({ synthetic, kind, name }) => synthetic && kind === "places" && name === url.places);
  const grids = imported.filter(({ kind }) => kind === "billboards").map(({ name }) => name);
  const { name: places, brands = [] } = imported.findLast(({ kind }) => kind === "places") ?? {};
  const isBlank = !hasOwnPlaces && url.billboards.length === 0;
  const newest = chooseNewestPair(datasets, false);
  // What an address says before any dataset is chosen is meant for the first one.
  const leavesPlaces = url.places !== null && (isBlank || (places !== undefined && places !== url.places));
  return {
    ...(isOnDemo ? newest : isBlank && { billboards: newest.billboards, places: newest.places }),
    ...(grids.length > 0 && { billboards: [...new Set([...(joins ? url.billboards : []), ...grids])] }),
    ...(grids.length > 0 && !joins && url.billboards.length > 0 && WITHOUT_BILLBOARD_CONDITIONS),
    ...(places !== undefined && { places }),
    ...(leavesPlaces && { brand: null, category: null, ...WITHOUT_PLACE_CONDITIONS }),
    ...(brands.length > 0 && places !== url.places && { brand: brands }),
  };
}
