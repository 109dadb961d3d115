// A rank is a count of the matches that come before. They are counted in bands between the wanted scores.

import type { Weights } from "@/lib/score";
import { jsonParam } from "../clickhouse/json-param";
import { type SelectOptions, select, selectOne } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { selectVersions } from "../datasets/select-rows";
import { chooseLane, chooseStrategy, type SearchOptions } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { prepareJoin } from "./join";
import type { JoinPart } from "./join-part";
import { plainJoin } from "./plain-join";
import { RANKED_POINT } from "./rank-shortlist";
import type { Scope } from "./scope";
import { buildSortKey, type SortKey } from "./sort-key";

export type RowRef = Record<"version" | "key", number>;
/** A stored billboard, with the values that its score goes by. */
export type ScoredPoint = RowRef & Record<"reach" | "cost", number | null>;

/** How many matches have a penalty from one point's up to the next point's. */
type Band = Record<"floor" | "count", number>;
/** A point with its penalty, and its position among the matches that have the same. */
type LevelRow = RankedRow & Record<"floor" | "position", number>;

interface Counting {
  scope: Scope;
  join: JoinPart;
  sortKey: SortKey;
  points: ScoredPoint[];
  options: SelectOptions;
}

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
  const count = sortKey.weighsDistance ? countByMeasuring : countByValues;
  const [bands, rows] = await count({ scope, join, sortKey, points, options });
  const ranked = new Map(
    rows.map(({ floor, position, ...row }) => {
      const before = bands.reduce((sum, band) => sum + (band.floor < floor ? band.count : 0), 0);
      return [`${row.version} ${row.key}`, { ...row, rank: before + position }];
    }),
  );
  return points.flatMap(({ version, key }) => ranked.get(`${version} ${key}`) ?? []);
}

const roundToBand = (penalty: Sql, floors: number[]): Sql =>
  sql`roundDown(${penalty}, ${param("Array(Int64)", [LOWEST, ...new Set(floors.toSorted((a, b) => a - b))])})`;

/** Where distance only breaks ties, just the matches that are level with a point are measured. */
async function countByValues({ join, sortKey, points, options }: Counting): Promise<[Band[], LevelRow[]]> {
  const penalty = sortKey.penalty();
  const floors = await listPenalties(penalty, points, options.signal);
  return Promise.all([
    select<Band>(
      sql`
        SELECT ${roundToBand(penalty, floors)} AS floor, count() AS count
        FROM (${join.matches(["reach", "cost"])}) GROUP BY floor`,
      options,
    ),
    select<LevelRow>(
      sql`
        SELECT ${RANKED_COLUMNS}, ${penalty} AS floor,
          row_number() OVER (PARTITION BY floor ORDER BY ${sortKey.order(sql`share`, NEAREST_CHORD)}) AS position
        FROM (${join.nearest(RANKED_POINT, sql`${penalty} IN ${param("Array(Int64)", floors)}`)})
        QUALIFY ${conditionSql({ kind: "rows", rows: points })}`,
      options,
    ),
  ]);
}

/** Otherwise all are measured, but only those that are level with a point are sorted. */
async function countByMeasuring({ scope, join, sortKey, points, options }: Counting): Promise<[Band[], LevelRow[]]> {
  const penalty = sortKey.rimPenalty > 0 ? sortKey.penalty(sql`share`) : sql`toInt64(bitShiftRight(nearest, 32))`;
  const measured = plainJoin(scope.circles, selectListed(scope, points), points.length).nearest(RANKED_POINT);
  const rows = await select<Omit<LevelRow, "position">>(
    sql`SELECT ${RANKED_COLUMNS}, ${penalty} AS floor FROM (${measured})`,
    options,
  );
  const floor = roundToBand(
    penalty,
    rows.map((row) => row.floor),
  );
  const wanted = param("Array(Tuple(UInt64, UInt32))", `[${rows.map(({ version, key }) => `(${version},${key})`)}]`);
  const bands = await select<Band & { positions: number[] }>(
    sql`
      SELECT floor, count, arrayMap(row -> indexOf(level, row), ${wanted}) AS positions
      FROM (
        SELECT ${floor} AS floor, count() AS count, arrayMap(each -> each.2,
          arraySort(groupArrayIf(((${sortKey.order(sql`share`, NEAREST_CHORD)}), (version, key)), ${penalty} = floor))) AS level
        FROM (${join.nearest(RANKED_POINT)}) GROUP BY floor
      )`,
    options,
  );
  const placed = rows.map((row, index) => ({
    ...row,
    position: bands.find((band) => band.floor === row.floor)?.positions[index] ?? 0,
  }));
  return [bands, placed.filter(({ position }) => position > 0)];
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
