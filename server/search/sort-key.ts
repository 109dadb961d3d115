import { ranksByDistance, scaleWeights, type ValueRanges, type Weights } from "@/lib/score";
import { float } from "../clickhouse/columns";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";

/**
 * What billboards are sorted by before distance: score, reach and cost, as 64-bit integers where lower is better.
 * They are strings here, since a JavaScript number cannot hold them.
 */
export type SortKey = [string, string, string];

export interface SortKeySql {
  /** Defines the columns `sort_score`, `sort_reach` and `sort_cost`. */
  columns: Sql;
  /** The same values as a tuple, for conditions on the table. */
  tuple: Sql;
  /** And as a list to sort by. */
  order: Sql;
}

export const SORT_KEY = sql`sort_score, sort_reach, sort_cost`;

/** Positive floats sort in the same order as their bit patterns. An unknown value sorts last. */
const MORE_REACH = sql`-reinterpretAsInt64(ifNull(reach, 0))`;
const LESS_COST = sql`reinterpretAsInt64(ifNull(cost, inf))`;

/** Breaks ties between billboards with the same sort key and distance. */
export const TIE_ORDER = sql`${MORE_REACH}, ${LESS_COST}, id, version, key`;

/** Undefined when the score cannot tell billboards apart, so that they rank by distance. */
export function sortKeySql(weights: Weights, ranges: ValueRanges): SortKeySql | undefined {
  if (ranksByDistance(weights, ranges)) return undefined;
  const { reachWeight, costWeight } = scaleWeights(weights);
  const terms = [
    { value: sql`reach`, weight: -reachWeight },
    { value: sql`cost`, weight: costWeight },
  ].filter(({ weight }) => weight !== 0);
  const unknowns = joinSql(
    terms.map(({ value }) => sql`isNull(${value})`),
    " + ",
  );
  const penalty = joinSql(
    terms.map(({ value, weight }) => sql`${float(weight)} * log(ifNull(${value}, 1))`),
    " + ",
  );
  // Rounding to nine decimals makes equal scores tie. Each unknown value adds more than any score can.
  const first = sql`toInt64((${unknowns}) * 1e13 + floor((${penalty}) * 1e9 + 0.5))`;
  const order = sql`${first}, ${MORE_REACH}, ${LESS_COST}`;
  return {
    columns: sql`${first} AS sort_score, ${MORE_REACH} AS sort_reach, ${LESS_COST} AS sort_cost`,
    tuple: sql`(${order})`,
    order,
  };
}

export const NO_SORT_KEY = sql`0 AS sort_score, 0 AS sort_reach, 0 AS sort_cost`;

export function sortKeyValue(sortKey: SortKey): Sql {
  return sql`(${joinSql(
    sortKey.map((part) => param("Int64", part)),
    ", ",
  )})`;
}
