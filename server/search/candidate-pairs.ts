import { cellColumn } from "../clickhouse/columns";
import { type Sql, sql } from "../clickhouse/sql";
import { eachRingCell } from "./geometry-sql";
import type { Scope } from "./scope";

/** A query for `pairs`: how many a plain join on the ring would give, counted by cell without making them. */
export function candidatePairs({ ring, billboards, places }: Scope): Sql {
  const cell = cellColumn(ring.resolution);
  return sql`
    SELECT sum(p.rows * b.rows) AS pairs
    FROM (SELECT ${eachRingCell(ring)} AS cell, rows FROM (SELECT ${cell}, count() AS rows FROM places WHERE ${places} GROUP BY ${cell})) AS p
    JOIN (SELECT ${cell} AS cell, count() AS rows FROM billboards WHERE ${billboards} GROUP BY cell) AS b USING (cell)`;
}
