// Which of the matches a plan weighs. Billboards that meet the same spend rules are of one kind, numbered by those rules' bits.

import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { countRows, select, selectOne } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import type { Condition } from "../conditions/condition";
import { conditionSql } from "../conditions/condition-sql";
import { centsSql, rateSql, reachPerCentSql } from "../conditions/price-sql";
import {
  billboardCondition,
  candidatePairs,
  onlyBillboards,
  orderMatches,
  selectInRange,
  selectMatchedPoints,
  selectMatches,
  UNIT_KEY,
  withoutExclusions,
} from "../search";
import { isListed } from "./plan-conditions";
import type { Brief } from "./resolve-brief";

const MAX_CANDIDATE_PAIRS = 400_000_000;
/** For the goal of impressions, only this many of the best buys of each kind are weighed. */
const BEST_BUYS = 100_000;
/** Up to this many matches are all weighed, where a rule or a shared unit could make a dearer one the better. */
const FEW_MATCHES = 20_000;

export type CandidateRow = [
  ...[version: number, key: number, rate: number, cents: number, reach: number | null, radiusShare: number],
  ...[pinned: number, kind: number, unit: string, served: number[]],
];

export interface CandidateQuery {
  query: Sql;
  isComplete: boolean;
  /** By kind, the most weekly reach for a cent among those left out. */
  cutoffs: Map<number, number>;
}

/** A billboard's kind: one bit for each spend rule whose condition it meets. */
export function ruleBitsSql({ spendRules }: Brief): Sql {
  const bits = spendRules.map((rule, index) => sql`${conditionSql(rule)} * ${param("UInt32", 2 ** index)}`);
  return joinSql([sql`0`, ...bits], " + ");
}

/** `sent` are weighed whatever their price. No place wants more than `wanted` billboards, and 0 means none. */
export async function selectCandidates(
  brief: Brief,
  { sent, wanted }: { sent: Condition; wanted: number },
  signal?: AbortSignal,
): Promise<CandidateQuery> {
  const { priced: scope, request, pricing } = brief;
  const options = { lane: "heavy", signal } as const;
  if ((await selectOne<{ pairs: number }>(await candidatePairs(scope), options)).pairs > MAX_CANDIDATE_PAIRS) {
    throw new Refusal(
      `This plan has more than the limit of ${formatCount(MAX_CANDIDATE_PAIRS)} pairs of place and billboard to weigh. Use a smaller radius, or filter the billboards.`,
    );
  }
  const kind = ruleBitsSql(brief);
  const hasUnits = scope.billboardSets.some(({ offerFields }) => offerFields.includes("unit"));
  const isCheapestBest =
    !hasUnits && !request.spendRules?.some(({ bound, percent }) => bound === "min" || percent !== undefined);
  const takesAll =
    !isCheapestBest && (await countRows(await selectMatchedPoints(scope, ["key"]), options)) <= FEW_MATCHES;
  const isForReach = request.goal === "impressions";
  const cutoffs = isForReach && !takesAll ? await findCutoffs(brief, kind, signal) : new Map<number, number>();

  const isPinned = isListed(scope, request.pins);
  const isBonus = isListed(
    scope,
    request.prices.filter(({ price }) => price === 0).map(({ id }) => id),
  );
  const isKept: Condition = {
    kind: "any",
    conditions: [isPinned, isBonus, sent, ...(isForReach || takesAll ? [isGoodBuy(brief, cutoffs)] : [])],
  };
  // With a maximum per place, the best buys may all stand round places that are full.
  const weighed = wanted > 0 || request.most !== undefined ? scope : onlyBillboards(scope, isKept);

  // Of the billboards of one kind that serve exactly the same places, coverage has a use for only the cheapest few.
  // At one price the best score comes first, so the rate stands in for the cost, and distance decides nothing.
  const order = sql`ORDER BY cents, ${orderMatches(request, scope.ranges)}`;
  const rows = sql`
    SELECT version, key, id, reach, rate, greatest(rate, 0.01) AS cost, cents, 0 AS distanceM, radiusShare, pinned, kind, shared, served,
      if(kept, sipHash64(version, key), signature + kind) AS peers
    FROM (
      SELECT version, key, reach, id, ${rateSql(pricing)} AS rate, ${centsSql(pricing)} AS cents, ${kind} AS kind,
        ${hasUnits ? UNIT_KEY : sql`''`} AS shared, ${conditionSql(isPinned)} AS pinned, ${conditionSql(isKept)} AS kept
      FROM billboards WHERE ${await billboardCondition(withoutExclusions(weighed))}
    ) AS b
    JOIN (
      SELECT version, key, arrayMin(shares) AS radiusShare, arraySort(places) AS served, arraySum(place -> intHash64(place + 1), places) AS signature
      FROM (${await selectInRange(weighed)})
    ) AS s USING (version, key)`;
  const distinct =
    hasUnits && wanted > 1
      ? sql`SELECT * FROM (${rows}) ${order} LIMIT 1 BY peers, shared, if(shared = '', sipHash64(version, key), 0)`
      : rows;
  return {
    query: sql`
      SELECT version, key, rate, cents, reach, radiusShare, pinned, kind, shared, served
      FROM (${distinct}) ${order} LIMIT ${param("UInt32", Math.max(1, wanted))} BY peers`,
    isComplete: isForReach ? cutoffs.size === 0 : takesAll || isCheapestBest,
    cutoffs,
  };
}

async function findCutoffs({ priced, pricing }: Brief, kind: Sql, signal?: AbortSignal): Promise<Map<number, number>> {
  const ratios = await selectMatches(priced, sql`${kind} AS kind, ${reachPerCentSql(pricing)} AS ratio`);
  const rows = await select<{ kind: number; ratio: number }>(
    sql`SELECT kind, ratio FROM (${ratios}) ORDER BY ratio DESC LIMIT 1 OFFSET ${param("UInt32", BEST_BUYS)} BY kind`,
    { lane: "heavy", signal },
  );
  return new Map(rows.map((row) => [row.kind, row.ratio]));
}

function isGoodBuy({ spendRules, pricing }: Brief, cutoffs: Map<number, number>): Condition {
  const not = (condition: Condition): Condition => ({ kind: "not", condition });
  const poor = [...cutoffs].map(([kind, least]): Condition => {
    const isOfKind = spendRules.map((rule, index) => (kind & (1 << index) ? rule : not(rule)));
    return { kind: "all", conditions: [...isOfKind, not({ kind: "reach-per-price", least, pricing })] };
  });
  return not({ kind: "any", conditions: poor });
}
