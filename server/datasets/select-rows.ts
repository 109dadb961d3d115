import type { Dataset } from "@/lib/dataset";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { StoredDataset } from "./catalogue";

/** Imported rows have keys below this. A row that an edit adds has the edit's id as its key. */
export const FIRST_EDIT_ID = 2 ** 31;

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
  const imported = inPartitions(datasets.map(({ version }) => `${version}-0`));
  const edited = datasets.filter(({ revision }) => revision > 0);
  if (edited.length === 0) return imported;
  const isAdded = isInEdits(edited, sql`key`, sql`edit_id`);
  const isRemoved = isInEdits(edited, sql`key`, sql`edit_removes`);
  return sql`((${imported} OR ${isAdded}) AND NOT ${isRemoved} AND ${selectVersions(datasets)})`;
}

/** Selects the rows of a summary table that the imports and the visible edits wrote. A later or failed edit wrote others. */
export function selectSummaries(datasets: StoredDataset[]): Sql {
  const edited = datasets.filter(({ revision }) => revision > 0);
  const isVisible =
    edited.length > 0 ? sql`(edit = 0 OR ${isInEdits(edited, sql`edit`, sql`edit_id`)})` : sql`edit = 0`;
  return sql`${inPartitions(datasets.map(({ version }) => String(version)))} AND ${isVisible}`;
}

/** Selects the records of the edits up to each dataset's revision. */
function selectEdits(datasets: Dataset[]): Sql {
  const revisions = param(
    "Array(UInt32)",
    datasets.map(({ revision }) => revision),
  );
  const versions = versionList(datasets);
  return sql`edit_version IN ${versions} AND edit_revision <= ${revisions}[indexOf(${versions}, edit_version)]`;
}

const inPartitions = (ids: string[]): Sql => sql`_partition_id IN ${param("Array(String)", ids)}`;

/** Thousands of edits as a list would be parsed again wherever a query names its rows. A subquery runs once. */
function isInEdits(edited: Dataset[], own: Sql, logged: Sql): Sql {
  const log = sql`FROM records WHERE ${selectEdits(edited)}`;
  // A set of single numbers is the quicker to look up.
  return edited.length === 1
    ? sql`(${selectVersions(edited)} AND ${own} IN (SELECT ${logged} ${log}))`
    : sql`((version, ${own}) IN (SELECT edit_version, ${logged} ${log}))`;
}
