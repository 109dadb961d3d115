import { joinSql, type Sql, sql, trusted } from "../clickhouse/sql";

/** What is known of a billboard without reading its table. */
export type PointColumn = "version" | "key" | "id" | "lat" | "lon" | "reach" | "cost" | "h3_10";

/** The join of the circles with some of a scope's billboards. Each member is a query. */
export interface JoinPart {
  /** Each match, once. */
  matches(columns: PointColumn[]): Sql;
  /** The same with `nearest` and `share`. `only`, a condition on `reach` and `cost`, drops rows early. */
  nearest(columns: PointColumn[], only?: Sql): Sql;
  /** `version`, `key` and two arrays for each match: the `places` in range, and `shares` of their radii. */
  inRange(): Sql;
  /** `place` of each covered place, perhaps many times. */
  covered(): Sql;
}

export const listColumns = (columns: PointColumn[]): Sql => joinSql(columns.map(trusted), ", ");

export function unionAll(queries: Sql[]): Sql {
  return queries.length === 1 ? (queries[0] as Sql) : sql`SELECT * FROM (${joinSql(queries, " UNION ALL ")})`;
}
