import type { ClickHouseError } from "@clickhouse/client";
import { LRUCache } from "lru-cache";
import { MAX_RESOLUTION, MIN_RESOLUTION } from "@/lib/geo/ring";
import { isRefusal } from "@/lib/refusal";
import { selectFresh } from "../../clickhouse/select";
import { joinSql, param, sql } from "../../clickhouse/sql";
import { execute } from "../../clickhouse/write";
import { processWide } from "../../process-wide";
import { buildTreeTables, defineTreeDictionaries, type Imported } from "./build-tree";
import { TREE_DICTIONARIES, TREE_TABLES, treeName } from "./tree-names";

/** A walk that ends in a cell with more billboards than this measures too many of them. */
const CROWDED_CELL = 20_000;

export interface TreeFacts {
  /** The coarsest resolution at which no cell is crowded, or else the finest. */
  uncrowdedResolution: number;
}

/** Checked again now and then, so that a tree which somebody has dropped comes back. */
const opened = processWide("trees", () => new LRUCache<number, Promise<TreeFacts>>({ max: 1000, ttl: 300_000 }));

/** Builds whatever the version's tree lacks. */
export function openTree(dataset: Imported): Promise<TreeFacts> {
  let facts = opened.get(dataset.version);
  if (!facts) {
    facts = completeTree(dataset);
    opened.set(dataset.version, facts);
    facts.catch(() => opened.delete(dataset.version));
  }
  return facts;
}

/** A smaller dataset's tree takes a moment to build, and many searches never need it. */
const canBeCrowded = ({ importedRows }: Imported): boolean => importedRows > CROWDED_CELL;

export async function findUncrowdedResolution(datasets: Imported[]): Promise<number> {
  const facts = await Promise.all(datasets.filter(canBeCrowded).map(openTree));
  return Math.max(MIN_RESOLUTION, ...facts.map(({ uncrowdedResolution }) => uncrowdedResolution));
}

/** For a new version, so that its first search need not wait. */
export async function prepareTree(dataset: Imported): Promise<void> {
  if (!canBeCrowded(dataset)) return;
  await buildTreeTables(dataset);
  await defineTreeDictionaries(dataset);
}

async function completeTree(dataset: Imported): Promise<TreeFacts> {
  try {
    return await loadTree(dataset.version);
  } catch (error) {
    // A dictionary is also lost if the password that it was given has changed.
    if (!(isRefusal(error) || (error as Partial<ClickHouseError>).type)) throw error;
  }
  const stored = (await listTreeParts()).map(({ name }) => name);
  if (!TREE_TABLES.every((part) => stored.includes(treeName(dataset.version, part)))) await buildTreeTables(dataset);
  await defineTreeDictionaries(dataset);
  return loadTree(dataset.version);
}

async function loadTree(version: number): Promise<TreeFacts> {
  const isLoaded = TREE_DICTIONARIES.map((part) => sql`dictHas(${param("String", treeName(version, part))}, 0)`);
  const [{ crowded } = { crowded: 0 }] = await selectFresh<{ crowded: number }>(sql`
    SELECT max(h3GetResolution(cell)) AS crowded, ignore(${joinSql(isLoaded, ", ")})
    FROM ${param("Identifier", treeName(version, "nodes"))} WHERE end_row - first_row > ${param("UInt32", CROWDED_CELL)}`);
  return { uncrowdedResolution: Math.min(MAX_RESOLUTION, Math.max(MIN_RESOLUTION, crowded + 1)) };
}

export interface StoredTreePart {
  name: string;
  version: number;
  isDictionary: number;
}

/** Dictionaries first, since a table cannot be dropped while one reads it. */
export function listTreeParts(): Promise<StoredTreePart[]> {
  return selectFresh(sql`
    SELECT name, toUInt64(splitByChar('_', name)[2]) AS version, engine = 'Dictionary' AS isDictionary FROM system.tables
    WHERE database = currentDatabase() AND match(name, '^tree_[0-9]+_') ORDER BY isDictionary DESC`);
}

export async function dropTreePart({ name, version, isDictionary }: StoredTreePart): Promise<void> {
  opened.delete(version);
  await execute(sql`DROP ${isDictionary ? sql`DICTIONARY` : sql`TABLE`} IF EXISTS ${param("Identifier", name)} SYNC`);
}
