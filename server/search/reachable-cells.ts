import { ringSize } from "@/lib/geo/ring";
import { cellColumn } from "../db/columns";
import { allOf, param, type Sql, sql } from "../db/sql";
import { chordLimitSql, eachRingCell, inRingOf, PLACE_POSITION, SQUARED_CHORD, withinRadius } from "./geometry-sql";
import type { Scope } from "./scope";

/** Up to this many ring cells it is quicker to look each one up than to read every occupied cell. */
const FEW_RING_CELLS = 60_000;

/** So few, as in one street's view, that the primary key can skip nearly all cells. */
const FEW_PLACES = 100;

export function hasFewRingCells({ placeCount, ring }: Scope): boolean {
  return placeCount * ringSize(ring.k) <= FEW_RING_CELLS;
}

/**
 * The join on the cell: a row for each place and each cell of its ring whose billboards its circle
 * may reach, judged by the sphere round them. `whole` says that the circle holds the entire sphere.
 * Columns: `cell`, `sphere`, `whole`, `place`, `px`, `py`, `pz`.
 */
export function reachableCells(scope: Scope, onlyCells?: Sql): Sql {
  const { ring } = scope;
  const limit = chordLimitSql(scope.radiusM);
  const few = hasFewRingCells(scope);
  const rings = sql`(SELECT ${eachRingCell(ring)} AS cell, ${PLACE_POSITION} FROM places WHERE ${scope.places}) AS rings`;
  const byIndex =
    scope.placeCount <= FEW_PLACES ? inRingOf(ring, sql`places WHERE ${scope.places}`, sql`cell`) : undefined;
  const spheres = sql`(
    SELECT cell, sphere, x, y, z, radius_m
    FROM (SELECT *, ${hasOneSphereACell(scope) ? sql`0` : sql`version + edit`} AS sphere FROM billboard_cells WHERE _partition_id IN ${param(
      "Array(String)",
      scope.billboardSets.map(({ version }) => String(version)),
    )})
    WHERE ${allOf(sql`resolution = ${param("UInt8", ring.resolution)}`, onlyCells, byIndex)}
  ) AS spheres`;
  return sql`
    SELECT cell, sphere, sqrt(${SQUARED_CHORD}) + radius_m <= ${limit} AS whole, place, px, py, pz
    FROM ${few ? sql`${spheres} JOIN ${rings}` : sql`${rings} JOIN ${spheres}`} USING (cell)
    WHERE sqrt(${SQUARED_CHORD}) - radius_m <= ${limit}`;
}

/** Each dataset, and each edit, has spheres of its own. */
function hasOneSphereACell({ billboardSets }: Scope): boolean {
  return billboardSets.length === 1 && billboardSets[0]?.revision === 0;
}

/** `columns` of every pair of a billboard and a place in range. `place` is the place's key. */
export function pairsInRange(scope: Scope, columns: Sql, onlyCells?: Sql): Sql {
  return sql`
    SELECT ${columns}
    FROM (SELECT *, ${cellColumn(scope.ring.resolution)} AS cell FROM billboards WHERE ${scope.billboards}) AS b
    JOIN (${hasOneSphereACell(scope) ? reachableCells(scope, onlyCells) : sql`SELECT DISTINCT cell, place, px, py, pz FROM (${reachableCells(scope, onlyCells)})`}) AS p USING (cell)
    WHERE ${withinRadius(scope.radiusM)}`;
}
