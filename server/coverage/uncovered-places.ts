import type { Paged, UncoveredPlace } from "@/lib/coverage";
import { PAGE_SIZE } from "@/lib/search-request";
import { select } from "../clickhouse/select";
import { allOf, joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { type CauseLadder, searchCauses } from "../search/causes";
import { coveredPlaces } from "../search/covered-places";
import { PLACE_NAME } from "../search/describe-billboards";
import { arcOfChord } from "../search/geometry-sql";
import { readyNearest } from "../search/nearest-store";
import type { Scope } from "../search/scope";

/** The scope with only the places that it leaves uncovered. */
export function onlyUncovered(scope: Scope): Scope {
  return { ...scope, places: allOf(scope.places, sql`key NOT IN (${coveredPlaces(scope)})`) };
}

/** A query for the scope's places as `UncoveredPlace`s, unordered. The radius is that to one of `eligible`'s billboards. */
export async function placesWithCauses(scope: Scope, ladder: CauseLadder, eligible: Scope): Promise<Sql> {
  const { table } = await readyNearest(eligible, "places");
  const rungs = ladder.map(([cause, wider]) => sql`key IN (${coveredPlaces(wider)}), ${param("String", cause)}`);
  const cause = rungs.length > 0 ? sql`multiIf(${joinSql(rungs, ", ")}, 'no-inventory')` : sql`'no-inventory'`;
  return sql`
    SELECT key, id, label AS name, lat, lon, cause, ${arcOfChord(sql`sqrt(chord2)`)} AS coverRadiusM
    FROM (SELECT key, id, ${PLACE_NAME} AS label, lat, lon, ${cause} AS cause FROM places WHERE ${scope.places}) AS p
    LEFT JOIN (SELECT key, toNullable(n.chord2) AS chord2 FROM ${table} AS n) AS nearest USING (key)`;
}

/** Those that the least widening would cover come first. */
export async function uncoveredQuery(scope: Scope): Promise<Sql> {
  const all = await placesWithCauses(scope, searchCauses(scope), scope);
  return sql`SELECT * FROM (${all}) WHERE key NOT IN (${coveredPlaces(scope)}) ORDER BY coverRadiusM NULLS LAST, id, key`;
}

export async function uncoveredPage(scope: Scope, offset: number, limit = PAGE_SIZE): Promise<Paged<UncoveredPlace>> {
  const rows = await select<UncoveredPlace & { total: number }>(
    sql`
      SELECT *, count() OVER () AS total FROM (${await uncoveredQuery(scope)})
      ORDER BY coverRadiusM NULLS LAST, id, key LIMIT ${param("UInt32", limit)} OFFSET ${param("UInt64", offset)}`,
    { lane: "heavy", signal: scope.signal },
  );
  return { total: rows[0]?.total ?? 0, rows: rows.map(({ total: _total, ...place }) => place) };
}
