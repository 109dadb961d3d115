import type { UncoveredPlace } from "@/lib/coverage";
import { selectFresh } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { conditionSql } from "../conditions/condition-sql";
import { dropNullRadius } from "../coverage/select-places";
import { placesWithCauses } from "../coverage/uncovered-places";
import { ringCause, searchCauses, withRing } from "../search";
import type { Brief } from "./resolve-brief";
import { countOffers, getServedPlaces } from "./solver/problem";
import type { Selection } from "./solver/selection";

export interface Demand {
  key: number;
  wanted: number;
  isPriority: boolean;
}

/** What each of the brief's places asks for, in order of id. */
export function loadDemands({ priced, request, priority, leastRules }: Brief, signal?: AbortSignal): Promise<Demand[]> {
  const count = (least = 1): Sql => param("UInt8", least);
  const rules = leastRules.map(
    (rule, index) => sql`${conditionSql(rule)}, ${count(request.leastRules?.[index]?.least)}`,
  );
  return selectFresh(
    sql`
      SELECT key, multiIf(${joinSql([sql`0, 0`, ...rules], ", ")}, ${count(request.least)}) AS wanted,
        toBool(${conditionSql({ kind: "any", conditions: priority })}) AS isPriority
      FROM places WHERE ${placeCondition(priced.circles)} ORDER BY id, key`,
    { lane: "heavy", signal },
  );
}

/** The same places in the same order, each with the cause that it would have if it stayed uncovered. */
export async function loadPlaces({ allowed, priced }: Brief, signal?: AbortSignal): Promise<UncoveredPlace[]> {
  const exact = withRing(allowed, undefined);
  const causes = await placesWithCauses(priced, [
    ["budget", priced],
    ...ringCause(priced),
    ["unpriced", exact],
    ...searchCauses(exact),
  ]);
  const query = sql`SELECT * FROM (${causes}) ORDER BY id, key`;
  return (await selectFresh<UncoveredPlace>(query, { lane: "heavy", signal })).map(dropNullRadius);
}

/** Those of the places that the selection leaves uncovered, with their causes. */
export function listUncovered(places: UncoveredPlace[], selection: Selection): UncoveredPlace[] {
  const { problem, missing } = selection;
  const { needs, priority, limits, costs, budget } = problem;
  const available = countOffers(problem);
  const left = budget - selection.cost;
  // Where the money left would cover a place, it is a rule that stands in the way.
  const affordable = new Uint32Array(places.length);
  for (const [billboard, cost] of limits.length > 0 ? costs.entries() : [])
    for (const place of cost <= left && selection.isFree(billboard) ? getServedPlaces(problem, billboard) : [])
      if (cost * (missing[place] as number) <= left) (affordable[place] as number)++;

  return places.flatMap(({ coverRadiusM, ...rest }, index): UncoveredPlace[] => {
    if (selection.isCovered(index)) return [];
    const [place, wanted] = [
      { ...rest, ...(priority[index] === 1 && { isPriority: true as const }) },
      needs[index] as number,
    ];
    // With fewer billboards in range than it wants, no budget would do, nor a radius that reaches just one.
    if (place.cause !== "budget") return [wanted > 1 ? place : { ...place, coverRadiusM }];
    if (wanted > Math.max(1, available[index] as number)) return [{ ...place, cause: "too-few" }];
    if ((affordable[index] as number) < (missing[index] as number)) return [place];
    return [{ ...place, cause: problem.forced?.isWhole ? "locked" : "rule" }];
  });
}
