import { type Bounds, boundsOfRanges } from "@/lib/geo/bounds";
import { selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { inventoryCondition, type Scope, selectMatchedPoints } from "../search";

/** The least value, the 2nd and 98th percentiles, and the greatest. */
type Spread = [number, number, number, number];

const SPREAD = sql`quantilesDeterministic(0, 0.02, 0.98, 1)`;

/** A box round the billboards. */
export function queryExtent(scope: Scope, signal?: AbortSignal): Promise<Bounds> {
  return enclose(scope, sql`SELECT key, lat, lon FROM billboards WHERE ${inventoryCondition(scope)}`, signal);
}

/** A box round the matches, of which there must be some. */
export async function queryMatchExtent(scope: Scope, signal?: AbortSignal): Promise<Bounds> {
  return enclose(scope, await selectMatchedPoints(scope, ["key", "lat", "lon"]), signal);
}

/** Large datasets lose their far outliers, so that "the whole country" is not mostly ocean. */
async function enclose({ billboardSets }: Scope, points: Sql, signal?: AbortSignal): Promise<Bounds> {
  const spreads = await selectOne<Record<"lats" | "lons" | "eastward", Spread>>(
    sql`
      SELECT ${SPREAD}(lat, key) AS lats, ${SPREAD}(lon, key) AS lons, ${SPREAD}(if(lon < 0, lon + 360, lon), key) AS eastward
      FROM (${points})`,
    { lane: "heavy", signal },
  );
  const isLarge = billboardSets.some((dataset) => dataset.rows > 8192);
  const trimRange = ([least, low, high, most]: Spread): [number, number] =>
    isLarge ? [Math.max(least, low - 0.07 * (high - low)), Math.min(most, high + 0.07 * (high - low))] : [least, most];
  return boundsOfRanges(trimRange(spreads.lats), trimRange(spreads.lons), trimRange(spreads.eastward));
}
