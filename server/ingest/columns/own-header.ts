import type { DatasetKind } from "@/lib/dataset-kind";
import { FIELDS_BY_KIND, isOfferField } from "@/lib/fields";

const KINDS = Object.keys(FIELDS_BY_KIND) as DatasetKind[];

/** True for the header of one of our own downloads, whose columns go by their exact names. */
export const isOwnHeader = (names: string[], kind: DatasetKind): boolean =>
  ["lat", "lon", ...FIELDS_BY_KIND[kind].filter((field) => !isOfferField(field))].every((name) => names.includes(name));

/** How many of its columns a download adds to those that the dataset kept. They do not count against the limit. */
export function countOwnColumns(names: string[]): number {
  const kind = KINDS.find((each) => isOwnHeader(names, each));
  return kind
    ? ["lat", "lon", "currency", "data", ...FIELDS_BY_KIND[kind]].filter((name) => names.includes(name)).length
    : 0;
}
