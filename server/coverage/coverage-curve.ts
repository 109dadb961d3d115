import type { CoveragePoint } from "@/lib/coverage";
import { chordLimitM } from "@/lib/geo/chord";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { selectOne } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { readyNearest } from "../search/nearest-store";
import type { Scope } from "../search/scope";

const RADII_M = [...new Set([...RADIUS_STOPS.km, ...RADIUS_STOPS.mi])].sort((a, b) => a - b);

/** The places covered at each stop of the radius slider, with the exact ring. */
export async function coverageCurve(scope: Scope): Promise<CoveragePoint[]> {
  const { table } = await readyNearest(scope, "places");
  const limits = param(
    "Array(Float64)",
    RADII_M.map((radiusM) => chordLimitM(radiusM) ** 2),
  );
  const { counts } = await selectOne<{ counts: number[] }>(
    sql`SELECT sumForEach(arrayMap(most -> chord2 <= most, ${limits})) AS counts FROM ${table}`,
    {
      lane: "heavy",
      signal: scope.signal,
    },
  );
  return RADII_M.map((radiusM, index) => ({ radiusM, covered: counts[index] ?? 0 }));
}
