import { type Bounds, wrapLon } from "@/lib/geo/bounds";
import { selectOne } from "../db/select";
import { sql } from "../db/sql";
import type { Scope } from "../search/scope";

/** A box round the billboards. Large datasets lose their outliers, so that "the whole country" is not mostly ocean. */
export async function extentOf({ inventory, billboardSets, signal }: Scope): Promise<Bounds> {
  const levels = billboardSets.some((dataset) => dataset.rows > 20_000) ? sql`(0.006, 0.996)` : sql`(0, 1)`;
  const { lats, lons, eastward } = await selectOne<Record<"lats" | "lons" | "eastward", [number, number]>>(
    sql`
      SELECT quantilesDeterministic${levels}(lat, key) AS lats, quantilesDeterministic${levels}(lon, key) AS lons,
        quantilesDeterministic${levels}(if(lon < 0, lon + 360, lon), key) AS eastward
      FROM billboards WHERE ${inventory}`,
    { lane: "heavy", signal },
  );
  // Measured eastward from Greenwich, data that straddles longitude 180 is one narrow range.
  const [west, east] = eastward[1] - eastward[0] < lons[1] - lons[0] - 1 ? eastward : lons;
  return { west: wrapLon(west), east: wrapLon(east), south: lats[0], north: lats[1] };
}
