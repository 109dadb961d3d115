import { cellColumn } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { eachRingCell, NEAREST, PLACE_POSITION, unpackChord, unpackPlace, withinRadius } from "./geometry-sql";
import type { Scope } from "./scope";
import { SORT_KEY, TIE_ORDER } from "./sort-key";

export interface Page {
  offset: number;
  limit: number;
}

/** What is needed to look a ranked billboard up in the table, with its nearest place. */
export interface RankedRow {
  version: number;
  key: number;
  finestCell: string;
  chordM: number;
  place: number;
}

/** What `orderByNearest` needs of each billboard, besides its sort key. */
export function positionColumns(scope: Scope): Sql {
  return sql`version, key, id, reach, cost, x, y, z, h3_10 AS finest_cell, ${cellColumn(scope.ring.resolution)} AS own_cell`;
}

/**
 * Ranks the billboards of `source` that have a place in range: by sort key, then distance, then id.
 * Rings are drawn round the billboards, so `source` should be short. If it was cut to `cutAt` rows,
 * those that tie with its last are left out, since others with the same key may have been cut.
 */
export function orderByNearest(
  scope: Scope,
  source: Sql,
  { offset, limit }: Page,
  cutAt = 2 ** 32,
): Promise<RankedRow[]> {
  const { ring } = scope;
  return select(
    sql`
      SELECT any(version) AS version, any(key) AS key, h3ToString(any(finest_cell)) AS finestCell,
        ${unpackChord(NEAREST)} AS chordM, ${unpackPlace(NEAREST)} AS place
      FROM (SELECT ${cellColumn(ring.resolution)} AS cell, ${PLACE_POSITION} FROM places WHERE ${scope.places}) AS p
      JOIN (
        SELECT ${eachRingCell(ring, sql`own_cell`)} AS cell, version, key, finest_cell, x, y, z, tier, rowNumber
        FROM (
          SELECT *, rank() OVER (ORDER BY ${SORT_KEY}) AS tier, row_number() OVER (ORDER BY ${SORT_KEY}, ${TIE_ORDER}) AS rowNumber
          FROM (${source})
          QUALIFY count() OVER (ORDER BY ${SORT_KEY}) < ${param("UInt64", cutAt)}
        )
      ) AS b USING (cell)
      WHERE ${withinRadius(scope.radiusM)}
      GROUP BY rowNumber
      ORDER BY any(tier), chordM, rowNumber
      LIMIT ${param("UInt64", limit)} OFFSET ${param("UInt64", offset)}`,
    { lane: "list", signal: scope.signal },
  );
}
