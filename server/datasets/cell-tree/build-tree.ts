import type { ClickHouseError } from "@clickhouse/client";
import { FINEST_ROOT, MIN_RESOLUTION, RESOLUTIONS } from "@/lib/geo/ring";
import { DICTIONARY_PINS } from "../../clickhouse/pins";
import { getDatabaseName, serverUrl } from "../../clickhouse/server-address";
import { param, type Sql, sql, trusted } from "../../clickhouse/sql";
import { execute } from "../../clickhouse/write";
import type { EditRecord } from "../../records/record-types";
import { createScratchTable, dropScratchTable } from "../scratch-table";
import { countHiddenImports, selectImported } from "../select-rows";
import { type TreePart, treeName } from "./tree-names";

export interface Imported {
  version: number;
  importedRows: number;
  /** After a restore, the imported rows that these hide are not stored. */
  edits?: EditRecord[];
}

/** A cell with no more rows than this is not split. */
const LEAF_ROWS = 12;

/** Stands for an unknown reach or cost, since a dictionary looks up NULLs in a hash table. */
export const UNKNOWN = sql`-1`;

const ROW_COLUMNS = sql`
  key UInt32, id String, x Float64, y Float64, z Float64, lat Float64, lon Float64, reach Float64, cost Float64, h3_10 UInt64`;
const SPHERE_COLUMNS = sql`x Float32, y Float32, z Float32, r Float32, first_row UInt32, end_row UInt32`;
const NODE_COLUMNS = sql`${SPHERE_COLUMNS}, first_child UInt32, end_child UInt32`;

const table = (name: string): Sql => param("Identifier", name);
const sortedBy = (key: Sql): Sql =>
  sql`MergeTree ORDER BY ${key} SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, old_parts_lifetime = 5`;

/**
 * Numbers a version's billboards in H3 order, so that each occupied cell is one run of rows with a sphere round
 * them, and its children are one run of nodes. Any process builds the same tables, so the first to finish wins.
 */
export async function buildTreeTables(dataset: Imported): Promise<void> {
  const rows = await createScratchTable(sql`row UInt32, ${ROW_COLUMNS}`, sortedBy(sql`row`));
  const cells = await createScratchTable(sql`resolution UInt8, cell UInt64, ${SPHERE_COLUMNS}`);
  const nodes = await createScratchTable(sql`node UInt32, cell UInt64, ${NODE_COLUMNS}`, sortedBy(sql`node`));
  try {
    await numberRows(rows, dataset);
    for (const resolution of RESOLUTIONS) await encloseCells(cells, rows, resolution);
    await linkNodes(nodes, cells, dataset);
    await rename(rows, treeName(dataset.version, "rows"));
    await rename(nodes, treeName(dataset.version, "nodes"));
  } finally {
    for (const name of [rows, cells, nodes]) await dropScratchTable(name);
  }
}

async function numberRows(rows: string, { version, importedRows, edits = [] }: Imported): Promise<void> {
  const written = await execute(sql`
    INSERT INTO ${table(rows)}
    SELECT row_number() OVER (ORDER BY h3_10, key) - 1, key, id, x, y, z, lat, lon, ifNull(reach, ${UNKNOWN}), ifNull(cost, ${UNKNOWN}), h3_10
    FROM (SELECT key, id, x, y, z, lat, lon, reach, cost, h3_10 FROM billboards WHERE ${selectImported(version)})
    SETTINGS max_bytes_before_external_sort = 1000000000`);
  if (written > importedRows || written < importedRows - countHiddenImports(edits))
    throw new Error(`ClickHouse holds ${written} of the version's ${importedRows} rows.`);
}

/** Centres are whole metres, which Float32 holds exactly; the added centimetres cover the radius's own rounding. */
async function encloseCells(cells: string, rows: string, resolution: number): Promise<void> {
  const ancestor = (level: number): Sql => sql`h3ToParent(h3_10, ${param("UInt8", level)})`;
  const isSplit = sql`${ancestor(resolution - 1)} IN (
    SELECT cell FROM ${table(cells)} WHERE resolution = ${param("UInt8", resolution - 1)} AND end_row - first_row > ${param("UInt8", LEAF_ROWS)})`;
  await execute(sql`
    INSERT INTO ${table(cells)}
    SELECT ${param("UInt8", resolution)}, cell, cx, cy, cz,
      sqrt(arrayMax((x, y, z) -> (x - cx) * (x - cx) + (y - cy) * (y - cy) + (z - cz) * (z - cz), xs, ys, zs)) + 0.02, first_row, end_row
    FROM (
      SELECT ${ancestor(resolution)} AS cell, groupArray(x) AS xs, groupArray(y) AS ys, groupArray(z) AS zs, min(row) AS first_row, max(row) + 1 AS end_row,
        round((min(x) + max(x)) / 2) AS cx, round((min(y) + max(y)) / 2) AS cy, round((min(z) + max(z)) / 2) AS cz
      FROM ${table(rows)} WHERE ${resolution > FINEST_ROOT ? isSplit : sql`1`}
      GROUP BY cell
    )`);
}

/** A leaf is its own only child. Node 0 stands for no node: its one row is past the end, at the Earth's centre. */
async function linkNodes(nodes: string, cells: string, { importedRows }: Imported): Promise<void> {
  const numbered = sql`(SELECT row_number() OVER (ORDER BY resolution, cell) AS node, * FROM ${table(cells)})`;
  const end = param("UInt32", importedRows);
  await execute(sql`
    INSERT INTO ${table(nodes)}
    WITH children = 0 OR end_row - first_row <= ${param("UInt8", LEAF_ROWS)} AS is_leaf
    SELECT node, cell, x, y, z, r, first_row, end_row, if(is_leaf, node, eldest), if(is_leaf, node + 1, eldest + children)
    FROM ${numbered} AS parents
    LEFT JOIN (
      SELECT h3ToParent(cell, toUInt8(resolution - 1)) AS parent, min(node) AS eldest, count() AS children
      FROM ${numbered} WHERE resolution > ${param("UInt8", MIN_RESOLUTION)} GROUP BY parent
    ) AS families ON cell = parent`);
  await execute(sql`INSERT INTO ${table(nodes)} (first_row, end_row) SELECT ${end}, ${end} + 1`);
}

async function rename(from: string, to: string): Promise<void> {
  await execute(sql`RENAME TABLE ${table(from)} TO ${table(to)}`).catch((error: Partial<ClickHouseError>) => {
    if (error.type !== "TABLE_ALREADY_EXISTS") throw error;
  });
}

/** FLAT dictionaries are arrays in ClickHouse's memory, which it loads on first use, also after a restart. */
export async function defineTreeDictionaries({ version, importedRows }: Imported): Promise<void> {
  const url = await serverUrl();
  // A source takes a parameter only inside a function.
  const text = (value: string): Sql => sql`toString(${param("String", value)})`;
  // A dictionary signs in to read its table, even on its own server.
  const signIn = sql`USER ${text(decodeURIComponent(url.username) || "default")} PASSWORD ${text(decodeURIComponent(url.password))}`;
  const flat = (size: number): Sql => sql`FLAT(INITIAL_ARRAY_SIZE ${trusted(String(size))} MAX_ARRAY_SIZE 2147483648)`;
  const define = (
    part: TreePart,
    columns: Sql,
    key: Sql,
    from: TreePart,
    layout: Sql,
    where = sql``,
  ): Promise<number> =>
    execute(sql`
      CREATE OR REPLACE DICTIONARY ${table(treeName(version, part))} (${key} UInt64, ${columns}) PRIMARY KEY ${key}
      SOURCE(CLICKHOUSE(DB ${text(getDatabaseName(url))} TABLE ${text(treeName(version, from))} ${where} ${signIn}))
      LIFETIME(0) LAYOUT(${layout}) ${DICTIONARY_PINS}`);
  const isRoot = trusted(`WHERE 'node > 0 AND h3GetResolution(cell) <= ${FINEST_ROOT}'`);
  await define("row", ROW_COLUMNS, sql`row`, "rows", flat(importedRows + 1));
  await define("node", NODE_COLUMNS, sql`node`, "nodes", flat(1024));
  await define("root", sql`node UInt32`, sql`cell`, "nodes", sql`HASHED()`, isRoot);
  await define("key", sql`row UInt32`, sql`key`, "rows", flat(importedRows + 1));
}
