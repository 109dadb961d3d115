import type { UncoveredPlace } from "@/lib/coverage";
import { selectFresh } from "../clickhouse/select";
import { joinSql, param, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { conditionSql } from "../conditions/condition-sql";
import { dropNullRadius } from "../coverage/select-places";
import { placesWithCauses } from "../coverage/uncovered-places";
import { ringCause, searchCauses, withRing } from "../search";
import type { Brief } from "./resolve-brief";

/** With the cause that it would have if it stayed uncovered. */
export type PlanPlace = UncoveredPlace & { wanted: number };

/** The brief's places, in order of id. */
export async function loadPlaces(brief: Brief, signal?: AbortSignal): Promise<PlanPlace[]> {
  const { allowed, priced, request } = brief;
  const exact = withRing(allowed, undefined);
  const causes = await placesWithCauses(priced, [
    ["budget", priced],
    ...ringCause(priced),
    ["unpriced", exact],
    ...searchCauses(exact),
  ]);
  const [places, demands] = await Promise.all([
    selectFresh<UncoveredPlace>(sql`SELECT * FROM (${causes}) ORDER BY id, key`, { lane: "heavy", signal }),
    loadDemands(brief, signal),
  ]);
  return places.map((place) => {
    const { rule = 0, isPriority } = demands.get(place.key) ?? {};
    const wanted = request.leastRules?.[rule - 1]?.least ?? request.least ?? 1;
    return { ...dropNullRadius(place), wanted, ...(isPriority && { isPriority: true }) };
  });
}

/** By key, the places that have priority or meet a rule, counted from 1. */
async function loadDemands(
  { priced, priority, leastRules }: Brief,
  signal?: AbortSignal,
): Promise<Map<number, { rule: number; isPriority: boolean }>> {
  if (priority.length + leastRules.length === 0) return new Map();
  const rules = leastRules.map((condition, index) => sql`${conditionSql(condition)}, ${param("UInt8", index + 1)}`);
  const rows = await selectFresh<{ key: number; rule: number; isPriority: boolean }>(
    sql`
      SELECT key, multiIf(${joinSql([sql`0, 0`, ...rules], ", ")}, 0) AS rule,
        toBool(${conditionSql({ kind: "any", conditions: priority })}) AS isPriority
      FROM places WHERE ${placeCondition(priced.circles)} AND (rule > 0 OR isPriority)`,
    { lane: "heavy", signal },
  );
  return new Map(rows.map((row) => [row.key, row]));
}

/** With fewer billboards in range than it wants, no budget would do, nor a radius that reaches just one. */
export function explainUncovered({ coverRadiusM, wanted, ...place }: PlanPlace, available: number): UncoveredPlace {
  if (place.cause !== "budget") return wanted > 1 ? place : { ...place, coverRadiusM };
  return wanted > Math.max(1, available) ? { ...place, cause: "too-few" } : place;
}
