import type { Dataset } from "@/lib/dataset";
import { joinSql, param, type Sql, sql } from "../db/sql";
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
export function versionsOf(datasets: Dataset[]): Sql {
  return sql`version IN ${versionList(datasets)}`;
}

/** Selects the datasets' rows in `billboards` or `places`, as their edits leave them. */
export function rowsOf(datasets: StoredDataset[]): Sql {
  const visible = datasets.map((dataset) => {
    const imported = sql`_partition_id = ${param("String", `${dataset.version}-0`)}`;
    if (dataset.edits.length === 0) return imported;
    const removed = param(
      "Array(UInt32)",
      dataset.edits.flatMap(({ removes }) => removes ?? []),
    );
    return sql`(${versionsOf([dataset])} AND (${imported} OR key IN ${editIds(dataset)}) AND key NOT IN ${removed})`;
  });
  return sql`(${joinSql(visible, " OR ")})`;
}

/** Selects the rows of a summary table that the imports and the visible edits wrote. A later or failed edit wrote others. */
export function summariesOf(datasets: StoredDataset[]): Sql {
  const partitions = param(
    "Array(String)",
    datasets.map(({ version }) => String(version)),
  );
  const edited = datasets.filter(({ edits }) => edits.length > 0);
  const visible = edited.map((dataset) => sql`(${versionsOf([dataset])} AND edit IN ${editIds(dataset)})`);
  return sql`_partition_id IN ${partitions} AND (${joinSql([sql`edit = 0`, ...visible], " OR ")})`;
}

function editIds({ edits }: StoredDataset): Sql {
  return param(
    "Array(UInt32)",
    edits.map(({ id }) => id),
  );
}
