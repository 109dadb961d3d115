import type { DatasetKind } from "@/lib/dataset";
import { Refusal } from "@/lib/refusal";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { cellColumn } from "../db/columns";
import { investInQueue, selectFresh } from "../db/select";
import { allOf, param, type Sql, sql } from "../db/sql";
import { execute } from "../db/write";
import { NEAREST, SQUARED_CHORD } from "./geometry-sql";
import { pairsInRange } from "./reachable-cells";
import { type Scope, withAutomaticRing } from "./scope";

/** Each pass measures only what the passes before it left, so a crowded city is never searched widely. */
const PASS_RADII_M = [250, 1000, 4000, 16_000, MAX_RADIUS_M];

export const NEAREST_COLUMNS = sql`
  version UInt64, key UInt32, chord2 Float64, reach Nullable(Float64), cost Nullable(Float64), nearest UInt64,
  lat Float64, lon Float64, h3_3 UInt64, h3_4 UInt64, h3_5 UInt64`;
export const FINEST_STORED_RESOLUTION = 5;

/**
 * Each billboard's squared chord to its nearest place, or each place's to its nearest billboard, as
 * far as 50 miles. With it, any radius is a filter. A billboard's row also has its values, position and coarse cells.
 */
export interface NearestTable {
  table: Sql;
  /** True while the table has every row. It lives in memory, so a restart of ClickHouse empties it. */
  isWhole: Sql;
}

export async function fillNearest(
  table: Sql,
  scope: Scope,
  side: DatasetKind,
  isBackground: boolean,
  isAbandoned: () => boolean,
): Promise<NearestTable> {
  for (const radiusM of PASS_RADII_M) {
    if (isAbandoned()) throw new Refusal("The work was given up. Try again.", "busy");
    const pass = withAutomaticRing(scope, radiusM);
    const cell = cellColumn(pass.ring.resolution);
    const billboards =
      side === "places"
        ? scope.billboards
        : allOf(scope.billboards, sql`(version, key) NOT IN (SELECT version, key FROM ${table})`);
    const places = side === "places" ? allOf(scope.places, sql`key NOT IN (SELECT key FROM ${table})`) : scope.places;
    const openCells = side === "places" ? undefined : sql`cell IN (SELECT ${cell} FROM billboards WHERE ${billboards})`;
    const nearest = sql`min(${SQUARED_CHORD})`;
    const columns =
      side === "places"
        ? sql`0, place, ${nearest}, NULL, NULL, 0, 0, 0, 0, 0, 0`
        : sql`version, key, ${nearest}, any(reach), any(cost), ${NEAREST}, any(lat), any(lon), any(h3_3), any(h3_4), any(h3_5)`;
    const insert = (threads: number): Promise<void> =>
      execute(sql`
      INSERT INTO ${table} ${pairsInRange({ ...pass, billboards, places }, columns, openCells)}
      GROUP BY ${side === "places" ? sql`place` : sql`version, key`}
      SETTINGS max_threads = ${param("UInt8", threads)}, max_memory_usage = 2000000000, max_execution_time = 300`);
    await (isBackground ? investInQueue(insert) : insert(0));
  }
  const [stored] = await selectFresh<{ rows: number }>(sql`SELECT count() AS rows FROM ${table}`);
  return { table, isWhole: sql`(SELECT count() FROM ${table}) = ${param("UInt64", stored?.rows)}` };
}
