import type { LatLon } from "@/lib/geo/bounds";
import { chordLimitM, MEAN_EARTH_RADIUS_M, RIM_TOLERANCE_M } from "@/lib/geo/chord";
import { toEcef } from "@/lib/geo/ecef";
import type { Ring } from "@/lib/geo/ring";
import { cellColumn, float } from "../clickhouse/columns";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { placeRadius } from "../conditions/circles-sql";

const DIAMETER = float(2 * MEAN_EARTH_RADIUS_M);

/** The squared chord between a billboard's `x, y, z` and a place's `px, py, pz`. */
export const SQUARED_CHORD = sql`((x - px) * (x - px) + (y - py) * (y - py) + (z - pz) * (z - pz))`;
export const IN_CIRCLE = sql`${SQUARED_CHORD} <= rim * rim`;

export const chordLimitSql = (radiusM: number): Sql => float(chordLimitM(radiusM));
export const arcOfChord = (chord: Sql): Sql => sql`${DIAMETER} * asin(${chord} / ${DIAMETER})`;

/** The longest chord from a row of `places` to a point of its circle. */
export function placeRim(circles: Circles): Sql {
  return circles.ownRadii
    ? sql`${DIAMETER} * sin(${placeRadius(circles)} / ${DIAMETER}) + ${float(RIM_TOLERANCE_M)}`
    : chordLimitSql(circles.radiusM);
}

export function circleColumns(circles: Circles): Sql {
  return sql`key AS place, x AS px, y AS py, z AS pz, ${placeRim(circles)} AS rim`;
}

/** Repeats a row for each cell of its ring. */
export function eachRingCell({ resolution, k }: Ring, centre = cellColumn(resolution)): Sql {
  return sql`arrayJoin(h3kRing(${centre}, ${param("UInt16", k)}))`;
}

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

/** The least of these names the nearest place. A tie goes to the first in the file. */
export function packNearest(chord: Sql, place: Sql): Sql {
  return sql`bitShiftLeft(toUInt64(${chord} * ${STEPS_PER_METRE}), 32) + ${place}`;
}
/** A chord as packing leaves it, so that every join gives a tie the same numbers. */
export const roundChord = (chord: Sql): Sql => sql`floor(${chord} * ${STEPS_PER_METRE}) / ${STEPS_PER_METRE}`;

/** The aggregates `nearest` and `share`, over one billboard's pairs. */
export function pickNearest(chord: Sql): Sql {
  return sql`min(${packNearest(chord, sql`place`)}) AS nearest, min(${roundChord(chord)} / rim) AS share`;
}

export const NEAREST_CHORD = sql`(bitShiftRight(nearest, 32) / ${STEPS_PER_METRE})`;
export const NEAREST_PLACE = sql`toUInt32(nearest)`;
