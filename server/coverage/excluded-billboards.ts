import type { ExcludedBillboard, Paged } from "@/lib/coverage";
import { PAGE_SIZE } from "@/lib/search-request";
import { select } from "../clickhouse/select";
import { allOf, joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { describedRows } from "../search/described-rows";
import { matches } from "../search/matches";
import type { Scope } from "../search/scope";

/** A query for the billboards among `candidates` that an exclusion removes, each with the nearest place that does. */
export async function excludedQuery(scope: Scope, candidates = wouldMatch(scope)): Promise<Sql | undefined> {
  if (scope.exclusions.length === 0) return undefined;
  const each = await Promise.all(
    scope.exclusions.map((exclusion) =>
      describedRows({ ...exclusion, billboards: allOf(scope.inventory, candidates) }),
    ),
  );
  return sql`SELECT * FROM (${joinSql(each, " UNION ALL ")}) ORDER BY distanceM, id, version, key, nearestPlaceId LIMIT 1 BY version, key`;
}

function wouldMatch(scope: Scope): Sql {
  return sql`(version, key) IN (${matches({ ...scope, billboards: scope.filtered }, sql`version, key`)})`;
}

export async function excludedPage(scope: Scope, offset: number): Promise<Paged<ExcludedBillboard>> {
  const query = await excludedQuery(scope);
  if (!query) return { total: 0, rows: [] };
  const rows = await select<ExcludedBillboard & { total: number }>(
    sql`
      SELECT * EXCEPT (extra), count() OVER () AS total FROM (${query})
      ORDER BY distanceM, id, version, key LIMIT ${param("UInt32", PAGE_SIZE)} OFFSET ${param("UInt64", offset)}`,
    { lane: "heavy", signal: scope.signal },
  );
  return { total: rows[0]?.total ?? 0, rows };
}
