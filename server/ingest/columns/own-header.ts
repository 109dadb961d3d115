import type { DatasetKind } from "@/lib/dataset-kind";
import { FIELDS_BY_KIND, isOfferField } from "@/lib/fields";

const KINDS = Object.keys(FIELDS_BY_KIND) as DatasetKind[];

/** A search or a plan exported as GeoJSON has a geometry in place of lat and lon. */
export const isOwnGeojson = (names: string[]): boolean =>
  !names.includes("lat") && names.includes("geometry") && names.includes("nearest place id");

/** True for the header of one of our own downloads, whose columns go by their exact names. */
export const isOwnHeader = (names: string[], kind: DatasetKind): boolean =>
  [
    ...(isOwnGeojson(names) ? [] : ["lat", "lon"]),
    ...FIELDS_BY_KIND[kind].filter((field) => !isOfferField(field)),
  ].every((name) => names.includes(name));

/** How many of its columns a download adds to those that the dataset kept. They do not count against the limit. */
export function countOwnColumns(names: string[]): number {
  const kind = KINDS.find((each) => isOwnHeader(names, each));
  return kind
    ? ["lat", "lon", "currency", "data", ...FIELDS_BY_KIND[kind]].filter((name) => names.includes(name)).length
    : 0;
}
