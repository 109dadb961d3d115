// Puts a strategy's parts together, and offers the join as queries.

import { padBounds } from "@/lib/geo/bounds";
import { automaticRing } from "@/lib/geo/ring";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import type { Condition } from "../conditions/condition";
import { conditionSql } from "../conditions/condition-sql";
import { selectOutsideImports, selectRows } from "../datasets/select-rows";
import { chooseStrategy, type Strategy, splitDatasets } from "./choose-strategy";
import { type JoinPart, type PointColumn, unionAll } from "./join-part";
import { plainJoin } from "./plain-join";
import { ringJoin } from "./ring-join";
import { countBillboards, getRing, type Scope, searchExclusion, withRadius, withRing } from "./scope";
import { prepareWalk, type WalkOptions } from "./tree/prepare-walk";
import type { Tree } from "./tree/tree-sql";
import { walkInRange, walkMatches, walkNearest } from "./tree/walk-circles";
import { walkCovered, walkGaps } from "./tree/walk-places";

/** Rings round more billboards than this pair too freely without spheres. */
const FEW_LOOSE_ROWS = 5000;

/** The rows that no tree holds: those that edits added, and small datasets. */
interface LooseRows {
  condition: Sql;
  count: number;
}

export interface Forest {
  trees: Tree[];
  loose?: LooseRows | undefined;
}

export const inventoryCondition = (scope: Scope): Sql => selectRows(scope.billboardSets);
export const filterCondition = (scope: Scope): Sql =>
  allOf(inventoryCondition(scope), ...scope.conditions.map(conditionSql));

const isAmong = (rows: Sql): Sql => sql`(version, key) IN (${rows})`;
const isNotAmong = (rows: Sql): Sql => sql`(version, key) NOT IN (${rows})`;

/** Selects the rows of `billboards` that take part. */
export async function billboardCondition(scope: Scope): Promise<Sql> {
  const views = scope.conditions.filter((condition) => condition.kind === "bounds");
  const selectExcluded = (circles: Circles): Promise<Sql> => {
    const near = views.map(({ bounds }): Condition => ({ kind: "bounds", bounds: padBounds(bounds, circles.widestM) }));
    const exclusion = searchExclusion(scope, { ...circles, conditions: [...circles.conditions, ...near] });
    return selectMatchedPoints({ ...exclusion, conditions: views }, ["version", "key"]);
  };
  return allOf(filterCondition(scope), ...(await Promise.all(scope.exclusions.map(selectExcluded))).map(isNotAmong));
}

function joinLoose(circles: Circles, { condition, count }: LooseRows): JoinPart {
  return count <= FEW_LOOSE_ROWS
    ? plainJoin(circles, condition, count)
    : ringJoin(circles, automaticRing(circles.widestM), condition);
}

export async function prepareForest(
  scope: Scope,
  strategy: Strategy,
  options: WalkOptions = {},
  split = splitDatasets(scope),
): Promise<Forest> {
  const trees = await Promise.all(split.walked.map((dataset) => prepareWalk(scope, dataset, strategy, options)));
  const added = split.walked.flatMap(({ edits }) => edits).filter(({ adds }) => adds).length;
  const count = added + countBillboards(split.loose);
  if (count === 0) return { trees };
  const rows = { condition: allOf(selectOutsideImports(split.walked, split.loose), filterCondition(scope)), count };
  const excluded = scope.exclusions.map((circles) => joinLoose(circles, rows).matches(["version", "key"]));
  return { trees, loose: { count, condition: allOf(rows.condition, ...excluded.map(isNotAmong)) } };
}

function joinForest({ trees, loose }: Forest, circles: Circles): JoinPart {
  const beside = loose ? [joinLoose(circles, loose)] : [];
  const gather = (walk: (tree: Tree) => Sql, join: (part: JoinPart) => Sql): Sql =>
    unionAll([...trees.map(walk), ...beside.map(join)]);
  return {
    matches: (columns) =>
      gather(
        (tree) => walkMatches(tree, circles, columns),
        (part) => part.matches(columns),
      ),
    nearest: (columns, only) =>
      gather(
        (tree) => walkNearest(tree, circles, columns, only),
        (part) => part.nearest(columns, only),
      ),
    inRange: () =>
      gather(
        (tree) => walkInRange(tree, circles),
        (part) => part.inRange(),
      ),
    covered: () =>
      gather(
        (tree) => walkCovered(tree, circles),
        (part) => part.covered(),
      ),
  };
}

export async function prepareJoin(scope: Scope, strategy: Strategy, options?: WalkOptions): Promise<JoinPart> {
  const { join } = strategy;
  if (join === "tree") return joinForest(await prepareForest(scope, strategy, options), scope.circles);
  const condition = await billboardCondition(scope);
  if (join === "plain") return plainJoin(scope.circles, condition, scope.billboardCount);

  const ring = ringJoin(scope.circles, getRing(scope), condition);
  if (chooseStrategy(scope).join !== "ring") return ring;
  // A chosen ring decides what matches, but a match's nearest place is its true nearest, even outside that ring.
  const exact = await chooseJoin(withRing(scope, undefined));
  const isCaught = isAmong(ring.matches(["version", "key"]));
  return { ...ring, nearest: (columns) => sql`SELECT * FROM (${exact.nearest(columns)}) WHERE ${isCaught}` };
}

/** Makes the scope's join ready for the queries that follow. False if each must make its own. */
export async function shareJoin(scope: Scope, signal?: AbortSignal): Promise<boolean> {
  const strategy = chooseStrategy(scope);
  if (strategy.sharesJoin) await prepareForest(scope, strategy, { stores: true, signal });
  return strategy.sharesJoin;
}

type Force = Partial<Strategy>;

const chooseJoin = (scope: Scope, force?: Force): Promise<JoinPart> =>
  prepareJoin(scope, chooseStrategy(scope, 0, force));

/** Each match once. It is much quicker than `selectMatches`. */
export async function selectMatchedPoints(scope: Scope, columns: PointColumn[], force?: Force): Promise<Sql> {
  return (await chooseJoin(scope, force)).matches(columns);
}

/** The same with `nearest` and `share`. */
export async function selectNearest(scope: Scope, columns: PointColumn[]): Promise<Sql> {
  return (await chooseJoin(scope)).nearest(columns);
}

/** Any expressions over `billboards`, for each match once. */
export async function selectMatches(scope: Scope, columns: Sql, force?: Force): Promise<Sql> {
  // A set of single numbers is several times quicker to fill.
  const isMatch =
    scope.billboardSets.length === 1
      ? sql`key IN (${await selectMatchedPoints(scope, ["key"], force)})`
      : isAmong(await selectMatchedPoints(scope, ["version", "key"], force));
  return sql`SELECT ${columns} FROM billboards WHERE ${allOf(inventoryCondition(scope), isMatch)}`;
}

/** `place`, the key of each place with a billboard in range, once. */
export async function selectCovered(scope: Scope, force?: Force): Promise<Sql> {
  return sql`SELECT DISTINCT place FROM (${(await chooseJoin(scope, force)).covered()})`;
}

/** `version`, `key` and two arrays for each match: the `places` in range, and `shares`, its distance ÷ their radii. */
export async function selectInRange(scope: Scope, force?: Force): Promise<Sql> {
  return (await chooseJoin(scope, force)).inRange();
}

/** The same as a row of `version`, `key`, `place` and `share` for each pair. */
export async function selectPairs(scope: Scope, force?: Force): Promise<Sql> {
  return sql`SELECT version, key, place, share FROM (${await selectInRange(scope, force)}) ARRAY JOIN places AS place, shares AS share`;
}

/** `place` and `chord`, to the nearest billboard that takes part, of each place with one within 50 miles. */
export async function selectGaps(narrow: Scope, force?: Force): Promise<Sql> {
  const scope = withRadius(withRing(narrow, undefined), MAX_RADIUS_M);
  const measure = ({ condition, count }: LooseRows): Sql => plainJoin(scope.circles, condition, count).gaps();
  // So wide a ring prunes little, so every dataset's tree is walked.
  const { trees, loose }: Forest =
    chooseStrategy(scope, 0, force).join === "tree"
      ? await prepareForest(scope, chooseStrategy(scope), {}, { walked: scope.billboardSets, loose: [] })
      : { trees: [], loose: { condition: await billboardCondition(scope), count: scope.billboardCount } };
  const gaps = unionAll([...trees.map((tree) => walkGaps(tree, scope.circles)), ...(loose ? [measure(loose)] : [])]);
  return sql`SELECT place, min(gap) AS chord FROM (${gaps}) GROUP BY place`;
}
