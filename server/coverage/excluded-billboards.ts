import type { ExcludedBillboard, Paged } from "@/lib/coverage";
import { PAGE_SIZE } from "@/lib/search-request";
import { select } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { describedRows, type Scope, searchExclusion, selectMatchedPoints, withoutExclusions } from "../search";

const NEAREST_FIRST = sql`distanceM, id, version, key`;

/** A query for the billboards that would match but for an exclusion, each with the nearest place that removes it. */
export async function excludedQuery(scope: Scope): Promise<Sql | undefined> {
  if (scope.exclusions.length === 0) return undefined;
  const [wouldMatch, each] = await Promise.all([
    selectMatchedPoints(withoutExclusions(scope), ["version", "key"]),
    Promise.all(scope.exclusions.map((exclusion) => describedRows(searchExclusion(scope, exclusion)))),
  ]);
  return sql`
    SELECT * FROM (${joinSql(each, " UNION ALL ")}) WHERE (version, key) IN (${wouldMatch})
    ORDER BY ${NEAREST_FIRST}, nearestPlaceId LIMIT 1 BY version, key`;
}

export async function excludedPage(
  scope: Scope,
  offset: number,
  signal?: AbortSignal,
): Promise<Paged<ExcludedBillboard>> {
  const query = await excludedQuery(scope);
  if (!query) return { total: 0, rows: [] };
  const rows = await select<ExcludedBillboard & { total: number }>(
    sql`
      SELECT * EXCEPT (extra), count() OVER () AS total FROM (${query})
      ORDER BY ${NEAREST_FIRST} LIMIT ${param("UInt32", PAGE_SIZE)} OFFSET ${param("UInt64", offset)}`,
    { lane: "heavy", signal },
  );
  return { total: rows[0]?.total ?? 0, rows };
}
