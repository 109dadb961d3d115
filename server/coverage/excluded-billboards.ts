import type { ExcludedBillboard, Paged } from "@/lib/coverage";
import { PAGE_SIZE } from "@/lib/search-request";
import { countRows, select } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { describeNearest, type Scope, searchExclusion, selectMatchedPoints, withoutExclusions } from "../search";

const NEAREST_FIRST = sql`distanceM, id, version, key`;

/**
 * A query for the billboards that would match but for an exclusion, each with the nearest place that removes it.
 * Only its first `count` rows can be relied on.
 */
export async function excludedQuery(scope: Scope, count = scope.billboardCount): Promise<Sql | undefined> {
  if (scope.exclusions.length === 0) return undefined;
  const wouldMatch = sql`(version, key) IN (${await selectMatchedPoints(withoutExclusions(scope), ["version", "key"])})`;
  const each = await Promise.all(
    scope.exclusions.map((exclusion) => describeNearest(searchExclusion(scope, exclusion), wouldMatch, count)),
  );
  return sql`SELECT * FROM (${joinSql(each, " UNION ALL ")}) ORDER BY ${NEAREST_FIRST}, nearestPlaceId LIMIT 1 BY version, key`;
}

export async function excludedPage(
  scope: Scope,
  offset: number,
  signal?: AbortSignal,
): Promise<Paged<ExcludedBillboard>> {
  const query = await excludedQuery(scope, offset + PAGE_SIZE);
  if (!query) return { total: 0, rows: [] };
  const options = { lane: "heavy", signal } as const;
  const countMatches = async (search: Scope): Promise<number> =>
    countRows(await selectMatchedPoints(search, ["key"]), options);
  const [rows, before, after] = await Promise.all([
    select<ExcludedBillboard>(
      sql`
        SELECT * EXCEPT (extra) FROM (${query})
        ORDER BY ${NEAREST_FIRST} LIMIT ${param("UInt32", PAGE_SIZE)} OFFSET ${param("UInt64", offset)}`,
      options,
    ),
    countMatches(withoutExclusions(scope)),
    countMatches(scope),
  ]);
  return { total: before - after, rows };
}
