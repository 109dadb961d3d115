import { type Ring, ringFits, smallestSafeK } from "@/lib/geo/ring";
import type { WorstCases } from "@/lib/lab";
import { countRows, type SelectOptions, select, selectOne } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { selectPlaces } from "../coverage/select-places";
import {
  candidatePairs,
  getRing,
  isExact,
  onlyPlaces,
  type Scope,
  selectMatchedPoints,
  selectPairs,
  withRing,
} from "../search";

const MAX_PAIRS = 200_000_000;
const LISTED = 25;

/** The places whose own rings lose the most billboards. */
export async function worstCases(scope: Scope, signal?: AbortSignal): Promise<WorstCases> {
  const options: SelectOptions = { lane: "heavy", signal };
  const { pairs } = await selectOne<{ pairs: number }>(await candidatePairs(withRing(scope, undefined)), options);
  const oneIn = Math.ceil(pairs / MAX_PAIRS) || 1;
  const sampled = onlyPlaces(scope, { kind: "sample", oneIn });
  const losslessK = await smallestLosslessK(scope, sampled, options);
  if (isExact(scope)) return { places: [], oneIn: 1, losslessK };

  const countsUnder = async (each: Scope): Promise<Sql> =>
    sql`SELECT place, count() AS found FROM (${await selectPairs(each)}) GROUP BY place`;
  const places = await select<WorstCases["places"][number]>(
    sql`
      SELECT key, id, name, lat, lon, lost, inRange
      FROM (${selectPlaces(sampled.circles)}) AS named
      JOIN (
        SELECT place AS key, truth.found AS inRange, truth.found - caught.found AS lost
        FROM (${await countsUnder(withRing(sampled, undefined))}) AS truth LEFT JOIN (${await countsUnder(sampled)}) AS caught USING (place)
        WHERE lost > 0 ORDER BY lost DESC, place LIMIT ${param("UInt32", LISTED)}
      ) AS losses USING (key)
      ORDER BY lost DESC, key`,
    options,
  );
  return { places, oneIn, losslessK };
}

/** The smallest k with which the search misses no billboard, and no sampled place loses one of its own. */
async function smallestLosslessK(scope: Scope, sampled: Scope, options: SelectOptions): Promise<number | null> {
  const { resolution } = getRing(scope);
  const { count, widestM } = scope.circles;
  const countsWith = async (ring: Ring | undefined): Promise<string> => {
    const queries = [selectMatchedPoints(withRing(scope, ring), ["key"]), selectPairs(withRing(sampled, ring))];
    return (await Promise.all(queries.map(async (query) => countRows(await query, options)))).join();
  };
  const all = await countsWith(undefined);
  const losesNothing = async (k: number): Promise<boolean> => (await countsWith({ resolution, k })) === all;
  let [low, high] = [0, smallestSafeK(resolution, widestM)];
  const isSafe = ringFits(high, count);
  while (!ringFits(high, count) && high > 0) high--;
  if (!isSafe && !(await losesNothing(high))) return null;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (await losesNothing(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}
