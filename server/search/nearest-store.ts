import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { DatasetKind } from "@/lib/dataset";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { createScratchTable, dropScratchTable } from "../datasets/lease";
import { cellColumn } from "../db/columns";
import { selectFresh } from "../db/select";
import { allOf, param, render, type Sql, sql } from "../db/sql";
import { execute } from "../db/write";
import { processWide } from "../process-wide";
import { SQUARED_CHORD } from "./geometry-sql";
import { pairsInRange } from "./reachable-cells";
import { billboardCount, type Scope, withAutomaticRing } from "./scope";

/** Each pass measures only what the passes before it left, so a crowded city is never searched widely. */
const PASS_RADII_M = [250, 1000, 4000, 16_000, MAX_RADIUS_M];

/** About 40 bytes a row: some 700 MB of ClickHouse's memory in all. */
const MAX_STORED_ROWS = 18_000_000;
const UNUSED_FOR_MS = 30 * 60_000;

/**
 * Each billboard's squared chord to its nearest place, or each place's to its nearest billboard, as
 * far as 50 miles. With it, any radius is a filter. Columns: `version`, `key`, `chord2`, `reach`, `cost`.
 */
export interface NearestTable {
  table: Sql;
  /** True while the table has every row. It lives in memory, so a restart of ClickHouse empties it. */
  isWhole: Sql;
}

interface Entry {
  building: Promise<NearestTable>;
  built?: NearestTable;
  name: Promise<string>;
}

const builds = processWide("nearest builds", () => new PQueue({ concurrency: 1 }));
const entries = processWide(
  "nearest tables",
  () =>
    new LRUCache<string, Entry>({
      max: 40,
      maxSize: MAX_STORED_ROWS,
      ttl: UNUSED_FOR_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: ({ name }) => void name.then(dropScratchTable).catch(() => undefined),
    }),
);

/** The two conditions name versions, edits and filters, so a table can never answer for other rows. */
export function nearestKey(scope: Scope): string {
  return JSON.stringify(render(sql`${scope.billboards} ${scope.places}`));
}

const sizeOf = (scope: Scope, side: DatasetKind): number =>
  1 + (side === "places" ? scope.placeCount : billboardCount(scope));

export function fitsNearestStore(scope: Scope, side: DatasetKind): boolean {
  return sizeOf(scope, side) <= MAX_STORED_ROWS / 2 && scope.placeCount <= 1_000_000;
}

export function builtNearest(scope: Scope, side: DatasetKind): NearestTable | undefined {
  return entries.get(side + nearestKey(scope))?.built;
}

/** Starts the build unless it has begun. A background build waits its turn, and takes one core. */
export function buildNearest(scope: Scope, side: DatasetKind, isBackground: boolean): Promise<NearestTable> {
  const key = side + nearestKey(scope);
  const known = entries.get(key);
  if (known) return known.building;
  const name = createScratchTable(
    sql`version UInt64, key UInt32, chord2 Float64, reach Nullable(Float64), cost Nullable(Float64)`,
  );
  const build = async (): Promise<NearestTable> => {
    entry.built = await fill(param("Identifier", await name), scope, side, isBackground);
    return entry.built;
  };
  const entry: Entry = { name, building: name.then(() => (isBackground ? builds.add(build) : build())) };
  entries.set(key, entry, { size: sizeOf(scope, side) });
  entry.building.catch(() => entries.peek(key) === entry && entries.delete(key));
  return entry.building;
}

async function fill(table: Sql, scope: Scope, side: DatasetKind, isBackground: boolean): Promise<NearestTable> {
  for (const radiusM of PASS_RADII_M) {
    const pass = withAutomaticRing(scope, radiusM);
    const cell = cellColumn(pass.ring.resolution);
    const billboards =
      side === "places"
        ? scope.billboards
        : allOf(scope.billboards, sql`(version, key) NOT IN (SELECT version, key FROM ${table})`);
    const places = side === "places" ? allOf(scope.places, sql`key NOT IN (SELECT key FROM ${table})`) : scope.places;
    const openCells = side === "places" ? undefined : sql`cell IN (SELECT ${cell} FROM billboards WHERE ${billboards})`;
    const nearest = sql`min(${SQUARED_CHORD})`;
    const columns = side === "places" ? sql`0, place, ${nearest}, NULL, NULL` : sql`version, key, ${nearest}, any(reach), any(cost)`;
    await execute(sql`
      INSERT INTO ${table} ${pairsInRange({ ...pass, billboards, places }, columns, openCells)}
      GROUP BY ${side === "places" ? sql`place` : sql`version, key`}
      SETTINGS ${isBackground ? sql`max_threads = 1, ` : sql``}max_memory_usage = 2000000000, max_execution_time = 300`);
  }
  const [stored] = await selectFresh<{ rows: number }>(sql`SELECT count() AS rows FROM ${table}`);
  return { table, isWhole: sql`(SELECT count() FROM ${table}) = ${param("UInt64", stored?.rows)}` };
}

export function discardNearest(scope: Scope): void {
  for (const side of ["billboards", "places"]) entries.delete(side + nearestKey(scope));
}

export async function nearestBuilds(): Promise<void> {
  await Promise.allSettled([...entries.values()].map(({ building }) => building));
}

export async function forgetNearest(): Promise<void> {
  await nearestBuilds();
  entries.clear();
}
