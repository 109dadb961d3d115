import type { DatasetKind } from "@/lib/dataset";
import { foldLabel } from "@/lib/fold-label";
import type { Point } from "@/lib/point";

const SHARED = ["version", "key", "id", "name", "market", "extra", "lat", "lon"];

export const STORED_COLUMNS: Record<DatasetKind, string[]> = {
  billboards: [...SHARED, "reach", "cost", "format", "vendor"],
  places: [...SHARED, "brand", "brand_key", "category", "category_key"],
};

/** A point's values, in the order of `STORED_COLUMNS`. */
export function storedValues(kind: DatasetKind, version: number, key: number, point: Point): unknown[] {
  const { id, name, market, extra, lat, lon, brand, category } = point;
  return kind === "billboards"
    ? [version, key, id, name, market, extra, lat, lon, point.reach, point.cost, point.format, point.vendor]
    : [
        version,
        key,
        id,
        name,
        market,
        extra,
        lat,
        lon,
        brand,
        brand && foldLabel(brand),
        category,
        category && foldLabel(category),
      ];
}
