// A rank is a count of the matches that come before. They are counted in bands between the wanted scores.

import type { Weights } from "@/lib/score";
import { jsonParam } from "../clickhouse/json-param";
import { select, selectOne } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { chooseLane, chooseStrategy, type SearchOptions } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { prepareJoin } from "./join";
import type { PointColumn } from "./join-part";
import { countListable, measureListed, type RowRef, toRowKey } from "./listed-rows";
import { RANKED_POINT } from "./rank-shortlist";
import type { Scope } from "./scope";
import { BETTER_COST, BETTER_REACH, buildSortKey } from "./sort-key";

/** A stored billboard, with the values that its score goes by. */
export type ScoredPoint = RowRef & Record<"reach" | "cost", number | null>;

/** The matches that are level with a point on penalty, reach and cost, so that distance or id decides. */
interface Tie extends Record<"before" | "count", number> {
  tie: string;
  /** The `version` and `key` of each, unless there are too many. */
  rows: [number, number][];
}
/** A match with its penalty, and its position in its tie, which `tie` names. */
type PlacedRow = RankedRow & Record<"penalty" | "position", number> & { tie: string };

const SCORED_POINT: PointColumn[] = ["version", "key", "reach", "cost"];
/** Below every penalty, so that the first band is open. */
const LOWEST = -1e15;

/** The rank and the nearest place of each of a few billboards, in their order. Those that do not match are left out. */
export async function findRanks(
  scope: Scope,
  weights: Weights,
  points: ScoredPoint[],
  { signal, force }: SearchOptions = {},
): Promise<(RankedRow & { rank: number })[]> {
  if (points.length === 0) return [];
  const sortKey = buildSortKey(weights, scope.ranges);
  const strategy = chooseStrategy(scope, 0, force);
  const options = { lane: chooseLane(strategy, "heavy"), signal };
  const join = await prepareJoin(scope, strategy, { ...options, stores: true });
  const { weighsDistance } = sortKey;
  const byDistance = sortKey.rimPenalty > 0 ? sortKey.penalty(sql`share`) : sql`toInt64(bitShiftRight(nearest, 32))`;
  const penalty = weighsDistance ? byDistance : sortKey.penalty();
  const place = (measured: Sql): Promise<PlacedRow[]> =>
    select(
      sql`
        SELECT ${RANKED_COLUMNS}, ${penalty} AS penalty, toString((penalty, ${BETTER_REACH}, ${BETTER_COST})) AS tie,
          row_number() OVER (PARTITION BY penalty, reach, cost ORDER BY ${sortKey.order(sql`share`, NEAREST_CHORD)}) AS position
        FROM (${measured}) QUALIFY ${conditionSql({ kind: "rows", rows: points })}`,
      options,
    );

  const floors = weighsDistance
    ? (await place(await measureListed(scope, strategy, points, options))).map((row) => row.penalty)
    : await listPenalties(penalty, points, signal);
  const matches = weighsDistance ? join.nearest(SCORED_POINT) : join.matches(SCORED_POINT);
  const most = countListable(scope);
  const ties = await select<Tie>(selectTies(matches, penalty, floors, points, most), options);
  const isLevel = sql`${penalty} IN ${param("Array(Int64)", floors)}`;
  const tied = ties.flatMap(({ rows }) => rows.map(([version, key]) => ({ version, key })));
  const rows = await place(
    ties.reduce((sum, { count }) => sum + count, 0) <= most
      ? await measureListed(scope, strategy, tied, options)
      : weighsDistance
        ? sql`SELECT * FROM (${join.nearest(RANKED_POINT)}) WHERE ${isLevel}`
        : join.nearest(RANKED_POINT, isLevel),
  );
  const starts = new Map(ties.map(({ tie, before }) => [tie, before]));
  const ranked = new Map(
    rows.map(({ tie, position, penalty: _penalty, ...row }) => [
      toRowKey(row),
      { ...row, rank: (starts.get(tie) ?? 0) + position },
    ]),
  );
  return points.flatMap((point) => ranked.get(toRowKey(point)) ?? []);
}

/** A query for the points' ties. The matches between two points' penalties, the `floors`, are counted as one group. */
function selectTies(matches: Sql, penalty: Sql, floors: number[], points: RowRef[], most: number): Sql {
  const ascending = param("Array(Int64)", [LOWEST, ...new Set(floors.toSorted((a, b) => a - b))]);
  const bands = sql`
    SELECT roundDown(${penalty} AS penalty, ${ascending}) AS floor, count() AS size,
      groupArrayIf((version, key, reach, cost), penalty = floor) AS level
    FROM (${matches}) GROUP BY floor`;
  const levelRows = sql`
    SELECT floor, start, row.1 AS version, row.2 AS key, row.3 AS reach, row.4 AS cost
    FROM (SELECT floor, level, sum(size) OVER (ORDER BY floor) - size AS start FROM (${bands})) ARRAY JOIN level AS row`;
  return sql`
    SELECT toString((floor, by_reach, by_cost)) AS tie, count, rows,
      start + sum(count) OVER (PARTITION BY floor ORDER BY by_reach, by_cost) - count AS before
    FROM (
      SELECT floor, start, ${BETTER_REACH} AS by_reach, ${BETTER_COST} AS by_cost, count() AS count,
        groupArray(${param("UInt32", most)})((version, key)) AS rows, max(${conditionSql({ kind: "rows", rows: points })}) AS has_point
      FROM (${levelRows}) GROUP BY floor, start, by_reach, by_cost
    ) QUALIFY has_point`;
}

/** ClickHouse works them out, since its logarithm may differ from JavaScript's in the last bit. */
async function listPenalties(penalty: Sql, points: ScoredPoint[], signal: AbortSignal | undefined): Promise<number[]> {
  const values = jsonParam(
    "Array(Tuple(Nullable(Float64), Nullable(Float64)))",
    points.map(({ reach, cost }) => [reach, cost]),
  );
  const { floors } = await selectOne<{ floors: number[] }>(
    sql`
      SELECT arraySort(groupUniqArray(${penalty})) AS floors
      FROM (SELECT (arrayJoin(${values}) AS point).1 AS reach, point.2 AS cost)`,
    { signal },
  );
  return floors;
}
