// A rank is a count of the matches that come before. Only those that are level on score need measuring for it.

import type { Weights } from "@/lib/score";
import { jsonParam } from "../clickhouse/json-param";
import { select, selectOne } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { selectVersions } from "../datasets/select-rows";
import { chooseLane, chooseStrategy, type SearchOptions } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { prepareJoin } from "./join";
import { RANKED_POINT } from "./rank-shortlist";
import type { Scope } from "./scope";
import { buildSortKey } from "./sort-key";

export type RowRef = Record<"version" | "key", number>;
/** A stored billboard, with the values that its score goes by. */
export type ScoredPoint = RowRef & Record<"reach" | "cost", number | null>;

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
  // Where distance counts, any match could come before any other.
  const penalty = sortKey.weighsDistance ? undefined : sortKey.penalty();
  const floors = penalty ? await listPenalties(penalty, points, signal) : [];
  const join = await prepareJoin(scope, strategy, { ...options, stores: true });
  const [bands, rows] = await Promise.all([
    penalty
      ? select<Record<"floor" | "count", number>>(
          sql`
            SELECT roundDown(${penalty}, ${param("Array(Int64)", [LOWEST, ...floors])}) AS floor, count() AS count
            FROM (${join.matches(["reach", "cost"])}) GROUP BY floor`,
          options,
        )
      : [],
    select<RankedRow & Record<"floor" | "position", number>>(
      sql`
        SELECT ${RANKED_COLUMNS}, ${penalty ?? sql`0`} AS floor,
          row_number() OVER (PARTITION BY floor ORDER BY ${sortKey.order(sql`share`, NEAREST_CHORD)}) AS position
        FROM (${join.nearest(RANKED_POINT, penalty && sql`${penalty} IN ${param("Array(Int64)", floors)}`)})
        QUALIFY ${conditionSql({ kind: "rows", rows: points })}`,
      options,
    ),
  ]);
  const ranked = new Map(
    rows.map(({ floor, position, ...row }) => {
      const before = bands.reduce((sum, band) => sum + (band.floor < floor ? band.count : 0), 0);
      return [`${row.version} ${row.key}`, { ...row, rank: before + position }];
    }),
  );
  return points.flatMap(({ version, key }) => ranked.get(`${version} ${key}`) ?? []);
}

/** Selects some rows of `billboards`. The test of keys alone is far quicker, and leaves few rows for the other. */
export function selectListed({ billboardSets }: Scope, rows: RowRef[]): Sql {
  const keys = param(
    "Array(UInt32)",
    rows.map(({ key }) => key),
  );
  return allOf(selectVersions(billboardSets), sql`key IN ${keys}`, conditionSql({ kind: "rows", rows }));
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
