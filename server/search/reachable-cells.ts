import { ringSize } from "@/lib/geo/ring";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { selectSummaries } from "../datasets/select-rows";
import { chordLimitSql, eachRingCell, inAnyRing, PLACE_POSITION, SQUARED_CHORD } from "./geometry-sql";
import type { Scope } from "./scope";

/** Up to this many ring cells it is quicker to look each one up than to read every occupied cell. */
const FEW_RING_CELLS = 60_000;

/** With this few places, as when the map shows one street, the primary key skips nearly all cells. */
const FEW_PLACES = 100;

export function hasFewRingCells({ placeCount, ring }: Scope): boolean {
  return placeCount * ringSize(ring.k) <= FEW_RING_CELLS;
}

/** A row for each place and each cell of its ring. */
export function placeRings({ ring, places }: Scope): Sql {
  return sql`SELECT ${eachRingCell(ring)} AS cell, ${PLACE_POSITION} FROM places WHERE ${places}`;
}

/**
 * The join on the cell: a row for each place and each cell of its ring whose billboards its circle
 * may reach, judged by the sphere round them. `whole` says that the circle holds the entire sphere.
 * Columns: `cell`, `sphere`, `radius_m`, `to_centre`, `whole`, `place`, `px`, `py`, `pz`.
 */
export function reachableCells(scope: Scope, onlyCells?: Sql): Sql {
  const { ring } = scope;
  const limit = chordLimitSql(scope.radiusM);
  const few = hasFewRingCells(scope);
  const rings = sql`(${placeRings(scope)}) AS rings`;
  const byIndex =
    scope.placeCount <= FEW_PLACES ? inAnyRing(ring, sql`places WHERE ${scope.places}`, sql`cell`) : undefined;
  const spheres = sql`(
    SELECT cell, sphere, x, y, z, radius_m
    FROM (SELECT *, ${hasOneSpherePerCell(scope) ? sql`0` : sql`version + edit`} AS sphere FROM ${occupiedCells(scope, ring.resolution)})
    WHERE ${allOf(onlyCells, byIndex)}
  ) AS spheres`;
  return sql`
    SELECT cell, sphere, radius_m, sqrt(${SQUARED_CHORD}) AS to_centre, to_centre + radius_m <= ${limit} AS whole, place, px, py, pz
    FROM ${few ? sql`${spheres} JOIN ${rings}` : sql`${rings} JOIN ${spheres}`} USING (cell)
    WHERE to_centre - radius_m <= ${limit}`;
}

/** A table and its condition: the spheres of the cells that hold, or once held, one of the datasets' billboards. */
export function occupiedCells({ billboardSets }: Scope, resolution: number): Sql {
  return sql`billboard_cells WHERE ${selectSummaries(billboardSets)} AND resolution = ${param("UInt8", resolution)}`;
}

/** Each dataset, and each edit, has spheres of its own. */
export function hasOneSpherePerCell({ billboardSets }: Scope): boolean {
  return billboardSets.length === 1 && billboardSets[0]?.revision === 0;
}
