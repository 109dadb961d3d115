import type { Dataset } from "@/lib/dataset";
import { param, type Sql, sql } from "../db/sql";

/** Selects the datasets' partitions, in any table that is partitioned by version. */
export function versionsOf(datasets: Dataset[]): Sql {
  return sql`_partition_id IN ${param(
    "Array(String)",
    datasets.map((dataset) => String(dataset.version)),
  )}`;
}

/** Selects the datasets' rows in `billboards` or `places`. */
export function rowsOf(datasets: Dataset[]): Sql {
  return versionsOf(datasets);
}
