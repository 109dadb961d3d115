import type { Dataset } from "@/lib/dataset";
import { jsonParam } from "../clickhouse/json-param";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { EditRecord } from "../records/record-types";
import type { StoredDataset } from "./catalogue";

/** Imported rows have keys below this. A row that an edit adds has the edit's id as its key. */
export const FIRST_EDIT_ID = 2 ** 31;

export const countHiddenImports = (edits: EditRecord[]): number =>
  edits.filter(({ removes }) => removes !== null && removes < FIRST_EDIT_ID).length;

export function versionList(datasets: Dataset[]): Sql {
  return param(
    "Array(UInt64)",
    datasets.map((dataset) => dataset.version),
  );
}

/** Selects everything stored under the datasets' versions, in any table. */
export function selectVersions(datasets: Dataset[]): Sql {
  return sql`version IN ${versionList(datasets)}`;
}

/** Selects the datasets' rows in `billboards` or `places`, as their edits leave them. */
export function selectRows(datasets: StoredDataset[]): Sql {
  const toggled = datasets.map(listToggledKeys);
  const stored = inPartitions(
    datasets.flatMap(({ version }, index) =>
      toggled[index]?.length ? [`${version}-0`, `${version}-1`] : `${version}-0`,
    ),
  );
  if (toggled.every((keys) => keys.length === 0)) return stored;
  return sql`(${stored} AND (key < ${param("UInt32", FIRST_EDIT_ID)}) != ${isListed(sql`key`, datasets, toggled)})`;
}

/** Selects only those of the datasets' rows that edits added. They are stored apart, so this reads no others. */
export function selectAddedRows(datasets: StoredDataset[]): Sql {
  const stored = inPartitions(datasets.map(({ version }) => `${version}-1`));
  return sql`(${stored} AND ${isListed(sql`key`, datasets, datasets.map(listToggledKeys))})`;
}

/** Selects the rows of a summary table that the imports and the visible edits wrote. A later or failed edit wrote others. */
export function selectSummaries(datasets: StoredDataset[]): Sql {
  const edits = datasets.map((dataset) => dataset.edits.map(({ id }) => id));
  const isVisible = edits.some((ids) => ids.length > 0)
    ? sql`(edit = 0 OR ${isListed(sql`edit`, datasets, edits)})`
    : sql`edit = 0`;
  return sql`${inPartitions(datasets.map(({ version }) => String(version)))} AND ${isVisible}`;
}

const inPartitions = (ids: string[]): Sql => sql`_partition_id IN ${param("Array(String)", ids)}`;

/** The imported rows that edits have hidden, and the added rows that they have not. */
function listToggledKeys({ edits }: StoredDataset): number[] {
  const keys = new Set<number>();
  for (const { id, adds, removes } of edits) {
    if (removes !== null && !keys.delete(removes)) keys.add(removes);
    if (adds) keys.add(id);
  }
  return [...keys];
}

/** True where a 32-bit column's value is in the list for the row's dataset. */
function isListed(column: Sql, datasets: Dataset[], lists: number[][]): Sql {
  // The dataset's place, from 1, goes above the value, so one set serves all and no member is 0.
  const members = lists.flatMap((list, index) => list.map((value) => (index + 1) * 2 ** 32 + value));
  const place = datasets.length === 1 ? sql`1` : sql`indexOf(${versionList(datasets)}, version)`;
  const set = jsonParam("Array(UInt64)", members);
  // A set of 16-bit numbers is a plain table. It turns most rows into 0, which the hash set rejects at once.
  const mayBe = sql`toUInt16(${column}) IN CAST(${set}, 'Array(UInt16)')`;
  return sql`((${place} * 4294967296 + ${column}) * (${mayBe}) IN ${set})`;
}

/** Selects the rows that these versions' imports wrote, whatever has been edited since. */
export const selectImported = (...versions: number[]): Sql => inPartitions(versions.map((version) => `${version}-0`));

/** Selects the rows that edits wrote under `edited`, and every row of `whole`. */
export function selectOutsideImports(edited: Dataset[], whole: Dataset[]): Sql {
  return inPartitions([
    ...[...edited, ...whole].map(({ version }) => `${version}-1`),
    ...whole.map(({ version }) => `${version}-0`),
  ]);
}
