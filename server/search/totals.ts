import { holdsCircle } from "@/lib/geo/ring";
import { cpmOf } from "@/lib/score";
import type { Totals } from "@/lib/search-result";
import { countRows, selectOne } from "../db/select";
import { sql } from "../db/sql";
import { coveredPlaces } from "./covered-places";
import { matches } from "./matches";
import { type Scope, withAutomaticRing } from "./scope";

type Sums = Omit<Totals, "placesCovered" | "missed" | "cpm"> & {
  pairedReach: number | null;
  pairedCost: number | null;
};

export async function totalsOf(scope: Scope): Promise<Totals> {
  const mayMiss = !holdsCircle(scope.ring, scope.radiusM);
  const [{ pairedReach, pairedCost, ...sums }, placesCovered, trueMatches] = await Promise.all([
    sumMatches(scope),
    countRows(coveredPlaces(scope), { lane: "heavy", signal: scope.signal }),
    mayMiss ? sumMatches(withAutomaticRing(scope)) : undefined,
  ]);
  return {
    ...sums,
    placesCovered,
    ...(scope.ringIsChosen && { missed: (trueMatches ?? sums).matched - sums.matched }),
    cpm: cpmOf({ reach: pairedReach, cost: pairedCost }),
  };
}

function sumMatches(scope: Scope): Promise<Sums> {
  return selectOne(
    sql`
      SELECT count() AS matched, matched - count(m.reach) AS unknownReach, matched - count(m.cost) AS unknownCost,
        round(sum(m.reach), 2) AS weeklyImpressions, round(sum(m.cost), 2) AS cost,
        sumIf(m.reach, m.cost IS NOT NULL) AS pairedReach, sumIf(m.cost, m.reach IS NOT NULL) AS pairedCost,
        quantileExactWeightedInterpolated(0.5)(m.reach, 1) AS medianReach,
        quantileExactWeightedInterpolated(0.5)(m.cost, 1) AS medianCost
      FROM (${matches(scope, sql`reach, cost`)}) AS m`,
    { lane: "heavy", signal: scope.signal },
  );
}
