import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { DATASET_KINDS, type DatasetKind } from "@/lib/dataset";
import { chordLimitM } from "@/lib/geo/chord";
import { isRefusal, Refusal } from "@/lib/refusal";
import { createScratchTable, dropScratchTableLater } from "../datasets/lease";
import { float } from "../db/columns";
import { selectFresh } from "../db/select";
import { allOf, param, render, type Sql, sql } from "../db/sql";
import { processWide } from "../process-wide";
import { fillNearest, NEAREST_COLUMNS, type NearestTable } from "./fill-nearest";
import { billboardCount, type Scope } from "./scope";

/** At about 105 bytes a row, some 1.4 GB of ClickHouse's memory in all. */
const MAX_STORED_ROWS = 13_000_000;
const UNUSED_FOR_MS = 30 * 60_000;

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

/** Settles once the builds under way for these rows have ended, however they end. */
export async function pendingNearest(scope: Scope): Promise<void> {
  await Promise.allSettled(DATASET_KINDS.map((side) => entries.peek(side + nearestKey(scope))?.building));
}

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
  const name = createScratchTable(NEAREST_COLUMNS);
  const build = async (): Promise<NearestTable> => {
    entry.built = await fillNearest(param("Identifier", await name), scope, side, isBackground, () =>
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

function discardNearest(scope: Scope): void {
  for (const side of DATASET_KINDS) entries.delete(side + nearestKey(scope));
}

export async function nearestBuilds(): Promise<void> {
  await Promise.allSettled([...entries.values()].map(({ building }) => building));
}

export async function forgetNearest(): Promise<void> {
  await nearestBuilds();
  entries.clear();
}
