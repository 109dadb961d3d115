import { type SelectOptions, selectOne } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";

/** The rows that are on a page, or level with one that is. */
export interface Band {
  /** The condition that they meet. */
  only: Sql;
  /** How many rows come before them. */
  before: number;
}

/** For a deep page of `rows`, whose order an `integer` follows. Only its band then needs sorting or measuring. */
export async function findBand(
  rows: Sql,
  integer: Sql,
  { offset, limit }: Record<"offset" | "limit", number>,
  options: SelectOptions,
): Promise<Band & { count: number }> {
  const [first, length] = [param("UInt64", offset + 1), param("UInt64", limit)];
  const { least, most, ...counts } = await selectOne<Record<"least" | "most" | "before" | "count", number>>(
    sql`
      WITH arraySlice(sorted, ${first}, ${length}) AS page
      SELECT page[1] AS least, page[-1] AS most, notEmpty(page) * (indexOf(sorted, least) - 1) AS before,
        arrayCount(each -> each BETWEEN least AND most, sorted) AS count
      FROM (SELECT arraySort(groupArray(${integer})) AS sorted FROM (${rows}))`,
    options,
  );
  return { only: sql`${integer} BETWEEN ${param("Int64", least)} AND ${param("Int64", most)}`, ...counts };
}
