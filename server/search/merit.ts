import { ranksByDistance, scaleWeights, type ValueRanges, type Weights } from "@/lib/score";
import { float } from "../clickhouse/columns";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";

/**
 * A billboard's place in the order before distance is known, as three integers: lower is better.
 * They are text in JavaScript, whose numbers cannot hold them.
 */
export type Merit = [string, string, string];

export interface MeritSql {
  /** Defines the columns `m1`, `m2` and `m3`. */
  columns: Sql;
  /** The same values as a tuple, for conditions on the table. */
  tuple: Sql;
  /** And as a list to sort by. */
  order: Sql;
}

export const MERIT = sql`m1, m2, m3`;

/** Positive floats sort as their bits do, and an unknown loses a tie. */
const MORE_REACH = sql`-reinterpretAsInt64(ifNull(reach, 0))`;
const LESS_COST = sql`reinterpretAsInt64(ifNull(cost, inf))`;

/** Orders billboards of equal merit at an equal distance. */
export const TIE_ORDER = sql`${MORE_REACH}, ${LESS_COST}, id, version, key`;

/** Undefined when merit cannot tell billboards apart, and they rank by distance. */
export function meritSql(weights: Weights, ranges: ValueRanges): MeritSql | undefined {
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
  // Nine decimals make equal values tie; one unknown value outweighs any score.
  const first = sql`toInt64((${unknowns}) * 1e13 + floor((${penalty}) * 1e9 + 0.5))`;
  const order = sql`${first}, ${MORE_REACH}, ${LESS_COST}`;
  return {
    columns: sql`${first} AS m1, ${MORE_REACH} AS m2, ${LESS_COST} AS m3`,
    tuple: sql`(${order})`,
    order,
  };
}

export const NO_MERIT = sql`0 AS m1, 0 AS m2, 0 AS m3`;

export function meritValue(merit: Merit): Sql {
  return sql`(${joinSql(
    merit.map((part) => param("Int64", part)),
    ", ",
  )})`;
}
