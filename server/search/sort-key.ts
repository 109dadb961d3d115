import { CLOSENESS_SPAN, ranksByDistance, scaleWeights, type ValueRanges, type Weights } from "@/lib/score";
import { float } from "../clickhouse/columns";
import { joinSql, type Sql, sql } from "../clickhouse/sql";

/** Scores are rounded to nine decimals, so that equal ones tie. */
const STEPS = 1e9;

/** Positive floats sort in the same order as their bit patterns. An unknown value sorts last. */
export const BETTER_REACH = sql`-reinterpretAsInt64(ifNull(reach, 0))`;
export const BETTER_COST = sql`reinterpretAsInt64(ifNull(cost, inf))`;
const BETTER_VALUES = sql`${BETTER_REACH}, ${BETTER_COST}`;

/** Decides between billboards that are level on score and distance. */
export const TIE_ORDER = sql`${BETTER_VALUES}, id, version, key`;

/** How billboards are ordered, as SQL over their `reach`, `cost`, `id`, `version` and `key`. Lower is better. */
export interface SortKey {
  /** The score as an integer. Without `share` it is the best that the billboard could have, at a place's door. */
  penalty(share?: Sql): Sql;
  /** What decides before distance does: the score, then reach, then cost. */
  beforeDistance(share?: Sql): Sql;
  order(share: Sql, distance: Sql): Sql;
  /** What the rim adds to the penalty. */
  rimPenalty: number;
  /** False if distance only breaks ties. */
  weighsDistance: boolean;
}

export function buildSortKey(weights: Weights, ranges: ValueRanges): SortKey {
  const { reachWeight, costWeight, closenessWeight } = scaleWeights(weights);
  const isUnscored = ranksByDistance(weights, ranges);
  const terms = [
    { value: sql`reach`, weight: -reachWeight },
    { value: sql`cost`, weight: costWeight },
  ].filter(({ weight }) => weight !== 0);
  const perShare = closenessWeight * CLOSENESS_SPAN;
  const sum = (parts: Sql[]): Sql => (parts.length > 0 ? joinSql(parts, " + ") : sql`0`);

  function penalty(share?: Sql): Sql {
    if (isUnscored) return sql`toInt64(0)`;
    const unknowns = sum(terms.map(({ value }) => sql`isNull(${value})`));
    const logs = terms.map(({ value, weight }) => sql`${float(weight)} * log(ifNull(${value}, 1))`);
    const score = sum([...logs, ...(share && perShare > 0 ? [sql`${float(perShare)} * ${share}`] : [])]);
    // Each unknown value adds more than any score can.
    return sql`toInt64((${unknowns}) * 1e13 + floor((${score}) * ${float(STEPS)} + 0.5))`;
  }
  return {
    penalty,
    beforeDistance: (share) =>
      isUnscored ? sql`${penalty()}, ${penalty()}` : sql`${penalty(share)}, ${BETTER_VALUES}`,
    order: (share, distance) =>
      isUnscored
        ? sql`${distance}, ${TIE_ORDER}`
        : sql`${penalty(share)}, ${BETTER_VALUES}, ${distance}, id, version, key`,
    rimPenalty: perShare * STEPS,
    weighsDistance: isUnscored || perShare > 0,
  };
}

/** The ORDER BY list that ranks `describedRows`. */
export function orderMatches(weights: Weights, ranges: ValueRanges): Sql {
  return buildSortKey(weights, ranges).order(sql`radiusShare`, sql`distanceM`);
}
