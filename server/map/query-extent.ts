import { type Bounds, boundsOfRanges } from "@/lib/geo/bounds";
import { selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { inventoryCondition, type Scope, selectMatchedPoints } from "../search";

/** The least value, the 2nd and 98th percentiles, and the greatest. */
type Spread = [number, number, number, number];

/** Quantiles come from a sample, which may miss both ends. */
const spread = (value: Sql): Sql =>
  sql`arrayConcat([min(${value})], quantilesDeterministic(0.02, 0.98)(${value}, key), [max(${value})])`;
const MANY_POINTS = 8192;

const hasLargeDataset = ({ billboardSets }: Scope): boolean => billboardSets.some(({ rows }) => rows > MANY_POINTS);

/** A box round the billboards. */
export function queryExtent(scope: Scope, signal?: AbortSignal): Promise<Bounds> {
  const points = sql`SELECT key, lat, lon FROM billboards WHERE ${inventoryCondition(scope)}`;
  return enclose(points, hasLargeDataset(scope), signal);
}

/** A box round the matches, of which there must be some. */
export async function queryMatchExtent(scope: Scope, signal?: AbortSignal): Promise<Bounds> {
  return enclose(await selectMatchedPoints(scope, ["key", "lat", "lon"]), hasLargeDataset(scope), signal);
}

/** A box round the chosen places, if there are any. With `isWhole` it holds the outliers too. */
export async function queryPlaceExtent(
  { circles }: Scope,
  signal?: AbortSignal,
  isWhole = false,
): Promise<Bounds | undefined> {
  const points = sql`SELECT key, lat, lon FROM places WHERE ${placeCondition(circles)}`;
  return circles.count > 0 ? enclose(points, !isWhole && circles.count > MANY_POINTS, signal) : undefined;
}

/** Large datasets lose their far outliers, so that "the whole country" is not mostly ocean. */
async function enclose(points: Sql, isLarge: boolean, signal?: AbortSignal): Promise<Bounds> {
  const spreads = await selectOne<Record<"lats" | "lons" | "eastward", Spread>>(
    sql`
      SELECT ${spread(sql`lat`)} AS lats, ${spread(sql`lon`)} AS lons, ${spread(sql`if(lon < 0, lon + 360, lon)`)} AS eastward
      FROM (${points})`,
    { lane: "heavy", signal },
  );
  const trimRange = ([least, low, high, most]: Spread): [number, number] =>
    isLarge ? [Math.max(least, low - 0.07 * (high - low)), Math.min(most, high + 0.07 * (high - low))] : [least, most];
  return boundsOfRanges(trimRange(spreads.lats), trimRange(spreads.lons), trimRange(spreads.eastward));
}
