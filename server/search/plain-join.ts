// The join in its plainest form: rings round one side, joined on the cell, and every pair measured.

import { automaticRing } from "@/lib/geo/ring";
import { cellColumn } from "../clickhouse/columns";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { placeCondition } from "../conditions/circles-sql";
import { circleColumns, eachRingCell, IN_CIRCLE, pickNearest, SQUARED_CHORD } from "./geometry-sql";
import { type JoinPart, listColumns, type PointColumn } from "./join-part";

const CHORD = sql`sqrt(${SQUARED_CHORD})`;

export const NEAREST_OF_PAIRS = pickNearest(CHORD);

/** What `pairsInRange` needs of each billboard. */
export function positionColumns({ widestM }: Circles): Sql {
  return sql`x, y, z, ${cellColumn(automaticRing(widestM).resolution)} AS own_cell`;
}

/** The FROM and WHERE of a query for the pairs in range. Grid distance is symmetric, so the smaller side gets the rings. */
export function pairsInRange(circles: Circles, billboards: Sql, billboardCount: number): Sql {
  const ring = automaticRing(circles.widestM);
  const places = (cell: Sql): Sql =>
    sql`(SELECT ${cell} AS cell, ${circleColumns(circles)} FROM places WHERE ${placeCondition(circles)}) AS p`;
  const joined =
    billboardCount < circles.count
      ? sql`${places(cellColumn(ring.resolution))} JOIN (SELECT *, ${eachRingCell(ring, sql`own_cell`)} AS near FROM (${billboards})) AS b ON cell = near`
      : sql`(${billboards}) AS b JOIN ${places(eachRingCell(ring))} ON own_cell = cell`;
  return sql`FROM ${joined} WHERE ${IN_CIRCLE}`;
}

export interface PlainJoin extends JoinPart {
  /** Each match once, with `places`, an array of those in range. */
  matchesWithPlaces(columns: PointColumn[]): Sql;
  /** `place` and `gap`, the chord, of each pair in range. */
  gaps(): Sql;
}

/** `condition` selects at most `billboardCount` rows of `billboards`. */
export function plainJoin(circles: Circles, condition: Sql, billboardCount: number): PlainJoin {
  const pairs = (columns: PointColumn[], only?: Sql): Sql =>
    pairsInRange(
      circles,
      sql`SELECT ${listColumns(withKey(columns))}, ${positionColumns(circles)} FROM billboards WHERE ${allOf(condition, only)}`,
      billboardCount,
    );
  const grouped = (columns: PointColumn[], aggregates: Sql, only?: Sql): Sql =>
    sql`SELECT ${listColumns(columns)}${aggregates} ${pairs(columns, only)} GROUP BY ${listColumns(withKey(columns))}`;
  return {
    matches: (columns) => grouped(columns, sql``),
    matchesWithPlaces: (columns) => grouped(columns, sql`, groupArray(place) AS places`),
    nearest: (columns, only) => grouped(columns, sql`, ${NEAREST_OF_PAIRS}`, only),
    inRange: () =>
      grouped(["version", "key"], sql`, groupArray(place) AS places, groupArray(${CHORD} / rim) AS shares`),
    covered: () => sql`SELECT place ${pairs([])}`,
    gaps: () => sql`SELECT place, ${CHORD} AS gap ${pairs([])}`,
  };
}

const withKey = (columns: PointColumn[]): PointColumn[] => [...new Set<PointColumn>(["version", "key", ...columns])];
