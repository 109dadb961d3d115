import { automaticRing, holdsCircle, smallestSafeK } from "@/lib/geo/ring";
import type { WorstCases } from "@/lib/lab";
import { countRows, type SelectOptions, select, selectOne } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { candidatePairs } from "../search/candidate-pairs";
import { PLACE_NAME } from "../search/describe-billboards";
import { matches } from "../search/matches";
import { pairsInRange } from "../search/pairs";
import { ringFits } from "../search/ring-budget";
import { type Scope, withAutomaticRing } from "../search/scope";

const MAX_PAIRS = 200_000_000;
const LISTED = 25;

/** The places whose own rings lose the most billboards. */
export async function worstCases(scope: Scope): Promise<WorstCases> {
  const options: SelectOptions = { lane: "heavy", signal: scope.signal };
  const { pairs } = await selectOne<{ pairs: number }>(candidatePairs(withAutomaticRing(scope)), options);
  const oneIn = Math.ceil(pairs / MAX_PAIRS) || 1;
  const sampled = { ...scope, places: allOf(scope.places, sql`cityHash64(key) % ${param("UInt32", oneIn)} = 0`) };
  const losslessK = await smallestLosslessK(scope, sampled, options);
  if (holdsCircle(scope.ring, scope.radiusM)) return { places: [], oneIn: 1, losslessK };

  const countsUnder = (each: Scope): Sql =>
    sql`SELECT place, count() AS found FROM (${pairsInRange(each, sql`place`)}) GROUP BY place`;
  const places = await select<WorstCases["places"][number]>(
    sql`
      SELECT key, id, label AS name, lat, lon, lost, inRange
      FROM (SELECT key, id, ${PLACE_NAME} AS label, lat, lon FROM places WHERE ${sampled.places}) AS named
      JOIN (
        SELECT place AS key, truth.found AS inRange, truth.found - caught.found AS lost
        FROM (${countsUnder(withAutomaticRing(sampled))}) AS truth LEFT JOIN (${countsUnder(sampled)}) AS caught USING (place)
        WHERE lost > 0 ORDER BY lost DESC, place LIMIT ${param("UInt32", LISTED)}
      ) AS losses USING (key)
      ORDER BY lost DESC, key`,
    options,
  );
  return { places, oneIn, losslessK };
}

/** The smallest k with which the search misses no billboard, and no sampled place loses one of its own. */
async function smallestLosslessK(scope: Scope, sampled: Scope, options: SelectOptions): Promise<number | null> {
  const { resolution } = scope.ring;
  const countsWith = async (ring: Pick<Scope, "ring" | "ringIsChosen">): Promise<string> => {
    const queries = [matches({ ...scope, ...ring }, sql`1`), pairsInRange({ ...sampled, ...ring }, sql`1`)];
    return (await Promise.all(queries.map((query) => countRows(query, options)))).join();
  };
  const all = await countsWith({ ring: automaticRing(scope.radiusM), ringIsChosen: false });
  const losesNothing = async (k: number): Promise<boolean> =>
    (await countsWith({ ring: { resolution, k }, ringIsChosen: true })) === all;
  let [low, high] = [0, smallestSafeK(resolution, scope.radiusM)];
  const isSafe = ringFits(high, scope.placeCount);
  while (!ringFits(high, scope.placeCount) && high > 0) high--;
  if (!isSafe && !(await losesNothing(high))) return null;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (await losesNothing(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}
