import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { DATASET_KINDS, type DatasetKind } from "@/lib/dataset";
import { chordLimitM } from "@/lib/geo/chord";
import { isRefusal, Refusal } from "@/lib/refusal";
import { float } from "../clickhouse/columns";
import { selectFresh } from "../clickhouse/select";
import { allOf, render, type Sql, sql } from "../clickhouse/sql";
import { createScratchTable, dropScratchTableLater } from "../datasets/scratch-table";
import { processWide } from "../process-wide";
import { fillNearest, NEAREST_COLUMNS, type NearestTable } from "./fill-nearest";
import { billboardCount, type Scope } from "./scope";

/** ClickHouse memory for nearest tables: enough for seven brands over 3 million billboards. */
const MAX_STORED_BYTES = 2_400_000_000;
/** An estimate that assumes short ids. The table's real size replaces it once the table is built. */
const BYTES_PER_ROW = 105;
const MAX_TABLE_ROWS = 6_500_000;
const IN_USE_FOR_MS = 60_000;
const UNUSED_FOR_MS = 30 * 60_000;

interface Entry {
  building: Promise<NearestTable>;
  built?: NearestTable;
  name: Promise<string>;
  bytes: number;
  /** The abort signal of each caller waiting for the build; undefined for a caller that cannot abort. */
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
      maxSize: MAX_STORED_BYTES,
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

const rowCount = (scope: Scope, side: DatasetKind): number =>
  1 + (side === "places" ? scope.placeCount : billboardCount(scope));

export function fitsNearestStore(scope: Scope, side: DatasetKind): boolean {
  return rowCount(scope, side) <= MAX_TABLE_ROWS && scope.placeCount <= 1_000_000;
}

export function builtNearest(scope: Scope, side: DatasetKind): NearestTable | undefined {
  return entries.get(side + nearestKey(scope))?.built;
}

/** True if the scope's tables would push out none that is in use. Otherwise two brands could evict each other for ever. */
export function hasRoomForNearest(scope: Scope): boolean {
  const inUse = [...entries.entries()].filter(([key]) => entries.getRemainingTTL(key) > UNUSED_FOR_MS - IN_USE_FOR_MS);
  const wanted = BYTES_PER_ROW * (rowCount(scope, "billboards") + rowCount(scope, "places"));
  return (
    inUse.length + 2 <= entries.max && inUse.reduce((sum, [, { bytes }]) => sum + bytes, wanted) <= MAX_STORED_BYTES
  );
}

/** The builds for these rows, whether under way or done. */
export function listNearestBuilds(scope: Scope): Promise<NearestTable>[] {
  return DATASET_KINDS.flatMap((side) => entries.peek(side + nearestKey(scope))?.building ?? []);
}

/** A query for `columns` of the table's rows that are in range. */
export function rowsInRange({ table }: NearestTable, radiusM: number, columns: Sql, condition?: Sql): Sql {
  return sql`SELECT ${columns} FROM ${table} WHERE ${allOf(sql`chord2 <= ${float(chordLimitM(radiusM) ** 2)}`, condition)}`;
}

/** Runs `read`, whose query must find no row if a table is not whole. On any failure the tables are dropped. */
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
  const isListed = (): boolean => entries.peek(key)?.name === name;
  const build = async (): Promise<NearestTable> => {
    const built = await fillNearest(await name, scope, side, isBackground, () =>
      entry.waiters.every((signal) => signal?.aborted),
    );
    // One larger than the whole store would be dropped before it was read.
    const bytes = Math.min(MAX_STORED_BYTES, 1 + built.bytes);
    if (isListed()) entries.set(key, { ...entry, built, bytes }, { size: bytes, noDisposeOnSet: true });
    return built;
  };
  const entry: Entry = {
    waiters: [waiter],
    name,
    bytes: BYTES_PER_ROW * rowCount(scope, side),
    building: name.then(() => builds[isBackground ? "background" : "awaited"].add(build)),
  };
  entries.set(key, entry, { size: entry.bytes });
  entry.building.catch(() => isListed() && entries.delete(key));
  return entry.building;
}

/** For answers that need the table: waits for it, and builds it again if a restart has emptied it. */
export async function readyNearest(scope: Scope, side: DatasetKind): Promise<NearestTable> {
  if (!fitsNearestStore(scope, side))
    throw new Refusal("Coverage is worked out for at most 1,000,000 places. Choose a brand or a category.");
  const nearest = await buildNearest(scope, side, false);
  const [check] = await selectFresh<{ isWhole: number }>(sql`SELECT ${nearest.isWhole} AS isWhole`).catch(() => []);
  if (!check?.isWhole) discardNearest(scope);
  const { table, isWhole, bytes } = check?.isWhole ? nearest : await buildNearest(scope, side, false);
  // The table is checked again as it is read, since ClickHouse may restart or another replica may answer.
  return { table: sql`(SELECT * FROM ${table} WHERE (SELECT throwIf(NOT (${isWhole}))) = 0)`, isWhole, bytes };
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
