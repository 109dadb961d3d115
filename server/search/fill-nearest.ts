import type { DatasetKind } from "@/lib/dataset";
import { Refusal } from "@/lib/refusal";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { cellColumn } from "../clickhouse/columns";
import { investInQueue, selectFresh } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { versionList } from "../datasets/select-rows";
import { NEAREST, SQUARED_CHORD } from "./geometry-sql";
import { nearestPairs, pairsInRange } from "./pairs";
import { onlyBillboards, type Scope, withAutomaticRing } from "./scope";

/** Each pass takes only the rows that earlier passes did not match, so dense cities never need a wide radius. */
const PASS_RADII_M: Record<DatasetKind, number[]> = {
  billboards: [1400, 10_000, MAX_RADIUS_M],
  places: [250, 1000, 4000, 16_000, MAX_RADIUS_M],
};

export const NEAREST_COLUMNS = sql`
  version UInt64, key UInt32, chord2 Float64, id String, reach Nullable(Float64), cost Nullable(Float64), nearest UInt64,
  lat Float64, lon Float64, h3_3 UInt64, h3_4 UInt64, h3_5 UInt64`;
export const FINEST_STORED_RESOLUTION = 5;

/**
 * Each billboard's squared chord to its nearest place, or each place's to its nearest billboard, as
 * far as 50 miles. With it, any radius is a filter. A billboard's row also has its id, values, position and coarse cells.
 */
export interface NearestTable {
  table: Sql;
  /** True while the table has every row. It lives in memory, so a restart of ClickHouse empties it. */
  isWhole: Sql;
  bytes: number;
}

export async function fillNearest(
  name: string,
  scope: Scope,
  side: DatasetKind,
  isBackground: boolean,
  isAbandoned: () => boolean,
): Promise<NearestTable> {
  const table = param("Identifier", name);
  const measureRest = side === "places" ? measurePlaces : measureBillboards;
  let rows = 0;
  for (const radiusM of PASS_RADII_M[side]) {
    if (isAbandoned()) throw new Refusal("The search was cancelled. Try again.", "busy");
    const insert = async (threads: number): Promise<void> => {
      rows += await execute(sql`
        INSERT INTO ${table} ${measureRest(withAutomaticRing(scope, radiusM), table)}
        SETTINGS max_threads = ${param("UInt8", threads)}, max_memory_usage = 2000000000, max_execution_time = 300`);
    };
    await (isBackground ? investInQueue(insert) : insert(0));
  }
  const [{ bytes } = { bytes: 0 }] = await selectFresh<{ bytes: number }>(sql`
    SELECT total_bytes AS bytes FROM system.tables WHERE database = currentDatabase() AND name = ${param("String", name)}`);
  return { table, bytes, isWhole: sql`(SELECT count() FROM ${table}) = ${param("UInt64", rows)}` };
}

function measurePlaces(scope: Scope, done: Sql): Sql {
  const rest = { ...scope, places: allOf(scope.places, sql`key NOT IN (SELECT key FROM ${done})`) };
  return sql`(key, chord2) ${pairsInRange(rest, sql`place, min(${SQUARED_CHORD})`)} GROUP BY place`;
}

function measureBillboards(scope: Scope, done: Sql): Sql {
  // A bitmap of millions of rows is built in a tenth of the time that a set takes.
  const row = sql`bitShiftLeft(indexOf(${versionList(scope.billboardSets)}, version), 32) + key`;
  const rest = onlyBillboards(
    scope,
    sql`NOT bitmapContains(assumeNotNull((SELECT groupBitmapState(${row}) FROM ${done})), ${row})`,
  );
  const openCells = sql`cell IN (SELECT ${cellColumn(scope.ring.resolution)} FROM billboards WHERE ${rest.billboards})`;
  const columns = sql`
    version, key, min(${SQUARED_CHORD}), any(id), any(reach), any(cost), ${NEAREST},
    any(lat), any(lon), any(h3_3), any(h3_4), any(h3_5)`;
  return sql`${nearestPairs(rest, columns, openCells)} GROUP BY version, key`;
}
