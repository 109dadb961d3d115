import type { DatasetKind } from "@/lib/dataset-kind";
import { FIELDS_BY_KIND } from "@/lib/fields";
import { foldLabel } from "@/lib/fold-label";
import type { Point } from "@/lib/point";

/** The columns that hold a `Point`. */
export const listPointColumns = (kind: DatasetKind): string[] => ["extra", "lat", "lon", ...FIELDS_BY_KIND[kind]];

export const STORED_COLUMNS: Record<DatasetKind, string[]> = {
  billboards: ["version", "key", ...listPointColumns("billboards")],
  places: ["version", "key", ...listPointColumns("places"), "brand_key", "category_key"],
};

/** A point's values, in the order of `STORED_COLUMNS`. */
export function storedValues(kind: DatasetKind, version: number, key: number, point: Point): unknown[] {
  const values: unknown[] = [version, key, point.extra, point.lat, point.lon];
  for (const field of FIELDS_BY_KIND[kind]) values.push(point[field]);
  if (kind === "places")
    values.push(point.brand && foldLabel(point.brand), point.category && foldLabel(point.category));
  return values;
}
