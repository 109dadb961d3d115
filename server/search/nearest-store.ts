import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { DatasetKind } from "@/lib/dataset";
import { chordLimitM } from "@/lib/geo/chord";
import { isRefusal, Refusal } from "@/lib/refusal";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { createScratchTable, dropScratchTableLater } from "../datasets/lease";
import { cellColumn, float } from "../db/columns";
import { investInQueue, selectFresh } from "../db/select";
import { allOf, param, render, type Sql, sql } from "../db/sql";
import { execute } from "../db/write";
import { processWide } from "../process-wide";
import { NEAREST, SQUARED_CHORD } from "./geometry-sql";
import { pairsInRange } from "./reachable-cells";
import { billboardCount, type Scope, withAutomaticRing } from "./scope";

/** Each pass measures only what the passes before it left, so a crowded city is never searched widely. */
const PASS_RADII_M = [250, 1000, 4000, 16_000, MAX_RADIUS_M];

/** At 86 bytes a row, some 1.1 GB of ClickHouse's memory in all. */
const MAX_STORED_ROWS = 13_000_000;
const UNUSED_FOR_MS = 30 * 60_000;

/**
 * Each billboard's squared chord to its nearest place, or each place's to its nearest billboard, as
 * far as 50 miles. With it, any radius is a filter. A billboard's row also has its values, position and coarse cells.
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
  /** The signals of those who asked for it; undefined for one who will not leave. */
  waiters: (AbortSignal | undefined)[];
}

const builds = processWide("nearest builds", () => ({
  background: new PQueue({ concurrency: 1 }),
  awaited: new PQueue({ concurrency: 2 }),
}));
const entries = processWide(
  "nearest tables",
  () =>
    new LRUCache<string, Entry>({
      max: 40,
      maxSize: MAX_STORED_ROWS,
      ttl: UNUSED_FOR_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      // A table of places is small, and a long export may be about to read it.
      dispose: ({ name }, key) => dropScratchTableLater(name, key.startsWith("places") ? 600_000 : 5000),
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

export const FINEST_STORED_RESOLUTION = 5;

/** A query for `columns` of the table's rows that are in range. */
export function rowsInRange({ table }: NearestTable, radiusM: number, columns: Sql, condition?: Sql): Sql {
  return sql`SELECT ${columns} FROM ${table} WHERE ${allOf(sql`chord2 <= ${float(chordLimitM(radiusM) ** 2)}`, condition)}`;
}

/** Runs `read`, whose query must find no row if a table is not whole. On any failure the tables are given up. */
export async function fromStore<Value>(scope: Scope, read: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (scope.signal?.aborted || (isRefusal(error) && error.code === "busy")) throw error;
    discardNearest(scope);
    return undefined;
  }
}

/** Starts the build unless it has begun. Background builds run one at a time. */
export function buildNearest(scope: Scope, side: DatasetKind, isBackground: boolean): Promise<NearestTable> {
  const key = side + nearestKey(scope);
  const known = entries.get(key);
  const waiter = isBackground ? undefined : scope.signal;
  if (known) {
    if (!known.built) known.waiters.push(waiter);
    return known.building;
  }
  const name = createScratchTable(
    sql`version UInt64, key UInt32, chord2 Float64, reach Nullable(Float64), cost Nullable(Float64), nearest UInt64,
    lat Float64, lon Float64, h3_3 UInt64, h3_4 UInt64, h3_5 UInt64`,
  );
  const build = async (): Promise<NearestTable> => {
    entry.built = await fill(param("Identifier", await name), scope, side, isBackground, () =>
      entry.waiters.every((signal) => signal?.aborted),
    );
    return entry.built;
  };
  const entry: Entry = {
    waiters: [waiter],
    name,
    building: name.then(() => builds[isBackground ? "background" : "awaited"].add(build)),
  };
  entries.set(key, entry, { size: sizeOf(scope, side) });
  entry.building.catch(() => entries.peek(key) === entry && entries.delete(key));
  return entry.building;
}

/** For answers that need the table: waits for it, and builds it again if a restart has emptied it. */
export async function readyNearest(scope: Scope, side: DatasetKind): Promise<NearestTable> {
  if (!fitsNearestStore(scope, side))
    throw new Refusal("Coverage is worked out for at most 1,000,000 places. Choose a brand or a category.");
  const nearest = await buildNearest(scope, side, false);
  const [check] = await selectFresh<{ isWhole: number }>(sql`SELECT ${nearest.isWhole} AS isWhole`).catch(() => []);
  if (check?.isWhole) return nearest;
  discardNearest(scope);
  return buildNearest(scope, side, false);
}

async function fill(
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

function discardNearest(scope: Scope): void {
  for (const side of ["billboards", "places"]) entries.delete(side + nearestKey(scope));
}

export async function nearestBuilds(): Promise<void> {
  await Promise.allSettled([...entries.values()].map(({ building }) => building));
}

export async function forgetNearest(): Promise<void> {
  await nearestBuilds();
  entries.clear();
}
