import type { Question } from "./search-request";
import type { NearestPlace } from "./search-result";

const orList = new Intl.ListFormat("en", { type: "disjunction" });

/** The chosen places in a word or two: "Starblobs", "Coffee shop", or the dataset's name. */
export function describePlaces({ places, brands, category }: Pick<Question, "places" | "brands" | "category">): string {
  if (brands.length > 3) return `${brands.length} brands`;
  return brands.length > 0 ? orList.format(brands) : (category ?? places);
}

/** Shops of one brand share a name, so the id tells them apart. */
export const describeNearest = ({ nearestPlaceName, nearestPlaceId }: NearestPlace): string =>
  `${nearestPlaceName || "place"} ${nearestPlaceId}`;

export const nameNearest = (nearest: NearestPlace): string => nearest.nearestPlaceName || describeNearest(nearest);
