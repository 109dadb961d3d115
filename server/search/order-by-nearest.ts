import { cellColumn } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { chordOf, eachRingCell, NEAREST, PLACE_POSITION, placeOf, withinRadius } from "./geometry-sql";
import { MERIT, TIE_ORDER } from "./merit";
import type { Scope } from "./scope";

export interface Page {
  offset: number;
  limit: number;
}

/** A billboard by its address in the table, with its nearest place. */
export interface Placed {
  version: number;
  key: number;
  finestCell: string;
  chordM: number;
  place: number;
}

/** What `orderByNearest` needs of each billboard, beside its merit. */
export function positionColumns(scope: Scope): Sql {
  return sql`version, key, id, reach, cost, x, y, z, h3_10 AS finest_cell, ${cellColumn(scope.ring.resolution)} AS own_cell`;
}

/**
 * Ranks the billboards of `source` that have a place in range: by merit, then distance, then id.
 * Rings are drawn round the billboards, so `source` should be short. If it was cut to `cutAt` rows,
 * those that tie with its last are left out, since others of equal merit may have been cut.
 */
export function orderByNearest(scope: Scope, source: Sql, { offset, limit }: Page, cutAt = 2 ** 32): Promise<Placed[]> {
  const { ring } = scope;
  return select(
    sql`
      SELECT any(version) AS version, any(key) AS key, h3ToString(any(finest_cell)) AS finestCell,
        ${chordOf(NEAREST)} AS chordM, ${placeOf(NEAREST)} AS place
      FROM (SELECT ${cellColumn(ring.resolution)} AS cell, ${PLACE_POSITION} FROM places WHERE ${scope.places}) AS p
      JOIN (
        SELECT ${eachRingCell(ring, sql`own_cell`)} AS cell, version, key, finest_cell, x, y, z, tier, turn
        FROM (
          SELECT *, rank() OVER (ORDER BY ${MERIT}) AS tier, row_number() OVER (ORDER BY ${MERIT}, ${TIE_ORDER}) AS turn
          FROM (${source})
          QUALIFY count() OVER (ORDER BY ${MERIT}) < ${param("UInt64", cutAt)}
        )
      ) AS b USING (cell)
      WHERE ${withinRadius(scope.radiusM)}
      GROUP BY turn
      ORDER BY any(tier), chordM, turn
      LIMIT ${param("UInt64", limit)} OFFSET ${param("UInt64", offset)}`,
    { lane: "list", signal: scope.signal },
  );
}
