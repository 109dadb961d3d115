import type { Dataset, DatasetRef } from "@/lib/dataset";
import { chooseNewestPair } from "@/lib/first-choice";
import {
  type SearchUrl,
  type UrlChange,
  WITHOUT_BILLBOARD_CONDITIONS,
  WITHOUT_PLACE_CONDITIONS,
} from "@/lib/search-url";

/** Puts datasets that were imported together into the search: the grids as one inventory, and the last places. */
export function chooseImported(
  url: SearchUrl,
  datasets: Dataset[],
  imported: DatasetRef[],
  isRevising = false,
): UrlChange {
  const hasOwnPlaces = datasets.some(
    ({ synthetic, kind, name }) => !synthetic && kind === "places" && name === url.places,
  );
  const isOnDemo = datasets.some(({ synthetic, kind, name }) => synthetic && kind === "places" && name === url.places);
  const grids = imported.filter(({ kind }) => kind === "billboards").map(({ name }) => name);
  const places = imported.findLast(({ kind }) => kind === "places")?.name;
  // A grid that was replaced keeps the company that it had, and a new one joins those of a revision.
  const joins = isRevising || grids.some((name) => url.billboards.includes(name));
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
  };
}
