import { MIN_RADIUS_M } from "@/lib/search-request";
import type { Search } from "../search/use-search";
import type { Counted } from "./use-value-counts";

/** It holds only what chooses the places, so no slider asks again, and a search that is refused can still be mended. */
export function countInPlaces({ request, placeSet }: Search): Counted | undefined {
  if (!request) return undefined;
  const { billboards, places, brands, category, placeFilters, placeArea } = request;
  const choice = { places, brands, category, placeFilters, placeArea };
  return {
    operation: "placeValues",
    of: { ...choice, billboards, radiusM: MIN_RADIUS_M, filters: [], exclusions: [] },
    dependsOn: [placeSet?.version, placeSet?.revision],
  };
}
