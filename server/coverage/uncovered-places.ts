import type { Paged, UncoveredPlace } from "@/lib/coverage";
import { PAGE_SIZE } from "@/lib/search-request";
import { float } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { arcOfChord, type CauseLadder, type Scope, searchCauses, selectCovered } from "../search";
import { selectPlaceGaps } from "./select-place-gaps";
import { dropNullRadius, selectPlaces } from "./select-places";

/** A condition on `places` that holds for those that the scope leaves uncovered. */
export async function uncoveredCondition(scope: Scope): Promise<Sql> {
  return sql`key NOT IN (${await selectCovered(scope)})`;
}

/** A query for the places that meet `condition`, as `UncoveredPlace`s, unordered. Gaps are to the scope's billboards. */
export async function placesWithCauses(scope: Scope, ladder: CauseLadder, condition?: Sql): Promise<Sql> {
  const gaps = await selectPlaceGaps(scope);
  const rungs = await Promise.all(
    ladder.map(async ([cause, wider]) => sql`key IN (${await selectCovered(wider)}), ${param("String", cause)}`),
  );
  const cause = rungs.length > 0 ? sql`multiIf(${joinSql(rungs, ", ")}, 'no-inventory')` : sql`'no-inventory'`;
  return sql`
    SELECT key, id, name, lat, lon, radiusM, cause, ${arcOfChord(sql`gap`)} AS coverRadiusM
    FROM (SELECT *, ${cause} AS cause FROM (${selectPlaces(scope.circles, condition)})) AS p
    LEFT JOIN (SELECT place AS key, toNullable(chord) AS gap FROM (${gaps})) AS gaps USING (key)`;
}

/** Those that the least widening would cover come first. */
export async function uncoveredQuery(scope: Scope): Promise<Sql> {
  return sql`SELECT * FROM (${await selectUncovered(scope)}) ORDER BY ${byWidening(scope)}`;
}

export async function uncoveredPage(
  scope: Scope,
  { offset, limit = PAGE_SIZE }: { offset: number; limit?: number },
  signal?: AbortSignal,
): Promise<Paged<UncoveredPlace>> {
  const rows = await select<UncoveredPlace & { total: number }>(
    sql`
      SELECT *, count() OVER () AS total FROM (${await selectUncovered(scope)})
      ORDER BY ${byWidening(scope)} LIMIT ${param("UInt32", limit)} OFFSET ${param("UInt64", offset)}`,
    { lane: "heavy", signal },
  );
  return { total: rows[0]?.total ?? 0, rows: rows.map(({ total: _total, ...place }) => dropNullRadius(place)) };
}

async function selectUncovered(scope: Scope): Promise<Sql> {
  return placesWithCauses(scope, searchCauses(scope), await uncoveredCondition(scope));
}

function byWidening({ circles }: Scope): Sql {
  return sql`coverRadiusM - ifNull(radiusM, ${float(circles.radiusM)}) NULLS LAST, id, key`;
}
