import type { Dataset } from "@/lib/dataset";
import { joinSql, param, type Sql, sql } from "../db/sql";
import type { StoredDataset } from "./catalogue";

/** Imported rows have keys below this. A row that an edit adds has the edit's id as its key. */
export const FIRST_EDIT_ID = 2 ** 31;

/** Selects the datasets' partitions, in any table that is partitioned by version. */
export function versionsOf(datasets: Dataset[]): Sql {
  return sql`_partition_id IN ${param(
    "Array(String)",
    datasets.map((dataset) => String(dataset.version)),
  )}`;
}

/** Selects the datasets' rows in `billboards` or `places`, as their edits leave them. */
export function rowsOf(datasets: StoredDataset[]): Sql {
  // An edit's row is written before the edit is published, so even an unedited dataset must leave such rows out.
  const imported = sql`key < ${param("UInt32", FIRST_EDIT_ID)}`;
  const visible = datasets.map((dataset) => {
    if (dataset.edits.length === 0) return sql`(${versionsOf([dataset])} AND ${imported})`;
    const removed = param(
      "Array(UInt32)",
      dataset.edits.flatMap(({ removes }) => removes ?? []),
    );
    return sql`(${versionsOf([dataset])} AND (${imported} OR key IN ${editIds(dataset)}) AND key NOT IN ${removed})`;
  });
  return sql`(${joinSql(visible, " OR ")})`;
}

export function editIds({ edits }: StoredDataset): Sql {
  return param(
    "Array(UInt32)",
    edits.map(({ id }) => id),
  );
}
