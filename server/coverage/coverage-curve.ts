import type { CoveragePoint } from "@/lib/coverage";
import { chordLimitM } from "@/lib/geo/chord";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { selectOne } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { ownRadius, placeCondition } from "../conditions/circles-sql";
import { circleColumns, type Scope } from "../search";
import { selectPlaceGaps } from "./select-place-gaps";

const RADII_M = [...new Set([...RADIUS_STOPS.km, ...RADIUS_STOPS.mi])].sort((a, b) => a - b);

/** The places covered at each stop of the radius slider, with the exact ring. A place's own radius stays as it is. */
export async function coverageCurve(scope: Scope, signal?: AbortSignal): Promise<CoveragePoint[]> {
  const limits = param("Array(Float64)", RADII_M.map(chordLimitM));
  const { counts } = await selectOne<{ counts: number[] }>(
    sql`SELECT sumForEach(arrayMap(most -> needed <= most, ${limits})) AS counts FROM (${await selectNeeded(scope)})`,
    { lane: "heavy", signal },
  );
  return RADII_M.map((radiusM, index) => ({ radiusM, covered: counts[index] ?? 0 }));
}

/** `needed`: the chord that the slider must reach to cover each place. Its own circle needs none, or is beyond help. */
async function selectNeeded(scope: Scope): Promise<Sql> {
  const { circles } = scope;
  const gaps = await selectPlaceGaps(scope);
  if (!circles.ownRadii) return sql`SELECT chord AS needed FROM (${gaps})`;
  return sql`
    SELECT multiIf(own IS NULL, chord, chord <= rim, 0, inf) AS needed
    FROM (${gaps}) AS gaps
    JOIN (SELECT ${circleColumns(circles)}, ${ownRadius(circles)} AS own FROM places WHERE ${placeCondition(circles)}) AS p USING (place)`;
}
