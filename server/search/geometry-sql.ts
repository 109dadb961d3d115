import type { LatLon } from "@/lib/geo/bounds";
import { chordLimitM, MEAN_EARTH_RADIUS_M } from "@/lib/geo/chord";
import { toEcef } from "@/lib/geo/ecef";
import type { Ring } from "@/lib/geo/ring";
import { cellColumn, float } from "../clickhouse/columns";
import { param, type Sql, sql } from "../clickhouse/sql";

/** The squared chord between a billboard's `x, y, z` and a place's `px, py, pz`. */
export const SQUARED_CHORD = sql`((x - px) * (x - px) + (y - py) * (y - py) + (z - pz) * (z - pz))`;

export const PLACE_POSITION = sql`key AS place, x AS px, y AS py, z AS pz`;

export function withinRadius(radiusM: number): Sql {
  return sql`${SQUARED_CHORD} <= ${float(chordLimitM(radiusM) ** 2)}`;
}

/** Repeats a row for each cell of its ring. */
export function eachRingCell({ resolution, k }: Ring, centre = cellColumn(resolution)): Sql {
  return sql`arrayJoin(h3kRing(${centre}, ${param("UInt16", k)}))`;
}

/** True for a row whose cell is in the ring of some row of `rows` (a table and its condition). */
export function inAnyRing(ring: Ring, rows: Sql, own = cellColumn(ring.resolution)): Sql {
  const cell = cellColumn(ring.resolution);
  return sql`${own} IN (SELECT ${eachRingCell(ring)} FROM (SELECT DISTINCT ${cell} FROM ${rows}))`;
}

export const chordLimitSql = (radiusM: number): Sql => float(chordLimitM(radiusM));

/** The chord from a row's `x, y, z` to a fixed point. */
export function chordTo(at: LatLon): Sql {
  const [x, y, z] = toEcef(at).map(float) as [Sql, Sql, Sql];
  return sql`sqrt((x - ${x}) * (x - ${x}) + (y - ${y}) * (y - ${y}) + (z - ${z}) * (z - ${z}))`;
}

export function cellAt({ lat, lon }: LatLon, resolution: number): Sql {
  return sql`geoToH3(${float(lat)}, ${float(lon)}, ${param("UInt8", resolution)})`;
}

/** At this precision 50 miles fit in 32 bits, so one 64-bit integer holds both a chord and a place's key. */
const STEPS_PER_METRE = sql`32768`;

/** An aggregate: the chord to the nearest place and that place's key, packed. A tie goes to the first in the file. */
export const NEAREST = sql`min(bitShiftLeft(toUInt64(sqrt(${SQUARED_CHORD}) * ${STEPS_PER_METRE}), 32) + p.place)`;
export const unpackChord = (nearest: Sql): Sql => sql`(bitShiftRight(${nearest}, 32) / ${STEPS_PER_METRE})`;
export const unpackPlace = (nearest: Sql): Sql => sql`toUInt32(${nearest})`;

export function arcOfChord(chord: Sql): Sql {
  const diameter = float(2 * MEAN_EARTH_RADIUS_M);
  return sql`${diameter} * asin(${chord} / ${diameter})`;
}
