import { type SelectOptions, selectOne } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { JoinPart } from "./join-part";
import type { SortKey } from "./sort-key";

/** The matches whose scores put them on a page, or level with one that is. */
export interface Band {
  /** A condition on `reach` and `cost`. */
  only: Sql;
  /** How many matches score better. */
  before: number;
}

/** Where distance only breaks ties, a deep page needs just the matches of its band measured. */
export async function findBand(
  join: JoinPart,
  sortKey: SortKey,
  { offset, limit }: Record<"offset" | "limit", number>,
  options: SelectOptions,
): Promise<Band> {
  const penalty = sortKey.penalty();
  const [first, count] = [param("UInt64", offset + 1), param("UInt64", limit)];
  const { least, most, before } = await selectOne<Record<"least" | "most" | "before", number>>(
    sql`
      WITH arraySlice(sorted, ${first}, ${count}) AS page
      SELECT page[1] AS least, page[-1] AS most, if(empty(page), 0, countEqual(arrayMap(each -> each < least, sorted), 1)) AS before
      FROM (SELECT arraySort(groupArray(${penalty})) AS sorted FROM (${join.matches(["reach", "cost"])}))`,
    options,
  );
  return { only: sql`${penalty} BETWEEN ${param("Int64", least)} AND ${param("Int64", most)}`, before };
}
