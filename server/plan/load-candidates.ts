import { formatCount } from "@/lib/format";
import type { PlanRequest } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { computeScore } from "@/lib/score";
import { selectOne, streamRows } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import type { Condition } from "../conditions/condition";
import { conditionSql } from "../conditions/condition-sql";
import { priceSql } from "../conditions/id-sql";
import {
  billboardCondition,
  candidatePairs,
  onlyBillboards,
  orderMatches,
  type Scope,
  selectInRange,
  selectMatches,
  withoutExclusions,
} from "../search";
import { isGoodBuy, isListed } from "./plan-conditions";
import type { Problem } from "./solver/problem";

const MAX_CANDIDATE_PAIRS = 400_000_000;
/** For the goal of impressions, only this many of the best buys are weighed. */
const BEST_BUYS = 100_000;

/** What is needed to find a candidate's row again. */
export interface Candidate {
  version: number;
  key: number;
}

const priceInCents = (fourWeekPrice: number, weeks: number): number =>
  Math.max(1, Math.round((100 * fourWeekPrice * weeks) / 4));

/** The billboards worth weighing, from a scope of priced ones. `placeIndex` numbers the places by key. */
export async function loadCandidates(
  scope: Scope,
  request: PlanRequest,
  placeIndex: Map<number, number>,
  signal?: AbortSignal,
): Promise<{ problem: Problem; candidates: Candidate[] }> {
  const { goal, least, most = Number.POSITIVE_INFINITY, weeks } = request;
  const options = { lane: "heavy", signal } as const;
  if ((await selectOne<{ pairs: number }>(await candidatePairs(scope), options)).pairs > MAX_CANDIDATE_PAIRS) {
    throw new Refusal(
      `This plan has more than the limit of ${formatCount(MAX_CANDIDATE_PAIRS)} pairs of place and billboard to weigh. Use a smaller radius, or filter the billboards.`,
    );
  }
  const price = priceSql(request.prices, scope.billboardSets);
  const isPinned = isListed(scope, request.pins);
  const ratio = sql`ifNull(reach, 0) / ${price}`;
  const { cutoff } =
    goal === "impressions"
      ? await selectOne<{ cutoff: number }>(
          sql`SELECT ifNull(max(ratio), 0) AS cutoff FROM (SELECT * FROM (${await selectMatches(scope, sql`${ratio} AS ratio`)}) ORDER BY ratio DESC LIMIT 1 OFFSET ${param("UInt32", BEST_BUYS)})`,
          options,
        )
      : { cutoff: 0 };
  const coversFirst = goal === "impressions" && least !== undefined;
  const isKept: Condition =
    goal === "impressions" ? { kind: "any", conditions: [isPinned, isGoodBuy(scope, request, cutoff)] } : isPinned;
  // Under a most, the best buys may all stand round places that are full.
  const needsEveryPlace = goal === "coverage" || coversFirst || request.most !== undefined;
  const weighed = needsEveryPlace ? scope : onlyBillboards(scope, isKept);

  // Of the billboards that serve exactly the same places, coverage has a use for only the cheapest few.
  // At one price the best score comes first, so the price stands in for the cost, and distance decides nothing.
  const query = sql`
    SELECT version, key, cost, reach, radiusShare, pinned, served
    FROM (
      SELECT version, key, id, reach, price AS cost, 0 AS distanceM, radiusShare, pinned, kept, served, signature
      FROM (
        SELECT version, key, reach, id, ${price} AS price, ${conditionSql(isPinned)} AS pinned, ${conditionSql(isKept)} AS kept
        FROM billboards WHERE ${await billboardCondition(withoutExclusions(weighed))}
      ) AS b
      JOIN (
        SELECT version, key, arrayMin(shares) AS radiusShare, arraySort(places) AS served, arraySum(place -> intHash64(place + 1), places) AS signature
        FROM (${await selectInRange(weighed)})
      ) AS s USING (version, key)
    )
    ORDER BY cost, ${orderMatches(request, scope.ranges)}
    LIMIT ${param("UInt32", least ?? 1)} BY if(kept, sipHash64(version, key), signature)`;

  const candidates: Candidate[] = [];
  const [costs, reaches, scores, pinned, starts, places]: [number[], number[], number[], number[], number[], number[]] =
    [[], [], [], [], [0], []];
  for await (const rows of streamRows<[number, number, number, number | null, number, number, number[]]>(
    query,
    signal,
    0,
  )) {
    for (const [version, key, cost, reach, radiusShare, isPin, served] of rows) {
      candidates.push({ version, key });
      costs.push(priceInCents(cost, weeks));
      reaches.push((reach ?? 0) * weeks);
      scores.push(computeScore({ reach, cost, radiusShare }, request, scope.ranges) ?? 0);
      pinned.push(isPin);
      for (const place of served) places.push(placeIndex.get(place) as number);
      starts.push(places.length);
    }
  }
  const problem: Problem = {
    ...{ goal, most, coversFirst },
    least: least ?? 1,
    budget: Math.floor(request.budget * 100 + 1e-6),
    placeCount: placeIndex.size,
    costs: Float64Array.from(costs),
    reaches: Float64Array.from(reaches),
    scores: Float64Array.from(scores),
    pinned: Uint8Array.from(pinned),
    starts: Uint32Array.from(starts),
    places: Uint32Array.from(places),
    // A little over, since prices are rounded to the cent.
    omittedRatio: 1.01 * (cutoff / 25),
  };
  return { problem, candidates };
}
