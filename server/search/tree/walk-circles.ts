// The circles walk down the tree together. Each node keeps just the circles that matter inside its sphere.

import { rootRing } from "@/lib/geo/ring";
import { cellColumn, insideBounds } from "../../clickhouse/columns";
import { allOf, joinSql, param, type Sql, sql } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";
import { placeCondition } from "../../conditions/circles-sql";
import { type CircleList, describeList, isInList, measureNearest, measurePairs, narrowLists } from "../circle-lists";
import { placeRim } from "../geometry-sql";
import { listColumns, type PointColumn } from "../join-part";
import { expandRuns } from "./row-flags";
import { findRoot, nodeValue, pointValues, ringSteps, rowValue, type Tree, XYZ } from "./tree-sql";

/** About a second of measuring. Only a crowd of billboards on the rims of a crowd of circles comes near it. */
const MAX_PAIRS_IN_NODE = 100_000_000;

/** For more places than this, seven coarser cells and one more level cost less than nineteen cells. */
const MANY_PLACES = 20_000;

/** A query for `node`, `whole` and `ps` of the nodes at which the walk ends. */
function walk(tree: Tree, circles: Circles, list: CircleList): Sql {
  const [usual, coarse] = [rootRing(circles.widestM), rootRing(circles.widestM, 1)];
  const ring = circles.count > MANY_PLACES && coarse.resolution >= 6 ? coarse : usual;
  const [cell, k] = [cellColumn(ring.resolution), ringSteps(circles, ring, sql`max(${placeRim(circles)})`)];
  const sphere = (node: Sql): Sql => sql`${nodeValue(tree, XYZ, node)} AS c, ${nodeValue(tree, "r", node)} AS r`;
  const roots = sql`
    SELECT ${findRoot(tree, sql`cell`)} AS node, neighbours, ${sphere(sql`node`)}
    FROM (SELECT h3kRing(${cell}, ${k}) AS ring, ${list.collect} AS neighbours FROM places WHERE ${placeCondition(circles)} GROUP BY ${cell})
    ARRAY JOIN ring AS cell WHERE node != 0`;
  const reached = sql`FROM (${roots}) ARRAY JOIN neighbours AS p WHERE L2Distance(${list.at}, c) - r <= ${list.rim} GROUP BY node`;
  const narrow = (spheres: Sql): Sql => narrowLists(list, sql`node`, spheres);

  let nodes =
    list.goal === "any"
      ? sql`SELECT node, max(L2Distance(${list.at}, c) + r <= ${list.rim}) AS whole, if(whole, [], ${list.regroup}) AS ps ${reached}`
      : narrow(sql`SELECT *, ${sphere(sql`node`)} FROM (SELECT node, ${list.regroup} AS inherited ${reached})`);
  for (let level = 0; level < tree.depth + usual.resolution - ring.resolution; level++) {
    const children = sql`range(${nodeValue(tree, "first_child", sql`parent.node`)}, ${nodeValue(tree, "end_child", sql`parent.node`)} * notEmpty(ps))`;
    nodes = narrow(sql`
      SELECT child AS node, ps AS inherited, ${sphere(sql`child`)}
      FROM (${nodes}) AS parent ARRAY JOIN ${list.goal === "any" ? sql`if(whole, [parent.node], ${children})` : children} AS child`);
  }
  return nodes;
}

/** The same nodes as runs of rows, `node_first` to before `node_end`. */
function endRuns(tree: Tree, circles: Circles, list: CircleList): Sql {
  const isCrowded = sql`(node_end - node_first) * length(ps) > ${param("UInt64", MAX_PAIRS_IN_NODE)}`;
  return sql`
    SELECT whole, ps, ${nodeValue(tree, "first_row")} AS node_first, ${nodeValue(tree, "end_row")} AS node_end
    FROM (${walk(tree, circles, list)})
    WHERE (whole OR notEmpty(ps)) > throwIf(${isCrowded}, 'Crowded')`;
}

/** A query for the matches as runs, `first_row` to before `end_row`, whether or not they take part. */
export function matchedRuns(tree: Tree, circles: Circles): Sql {
  const list = describeList(circles, "any");
  return sql`
    SELECT row AS first_row, if(whole, node_end, toUInt32(row + 1)) AS end_row
    FROM (
      SELECT row, node_end, whole, ps, ${rowValue(tree, XYZ)} AS c
      FROM (${endRuns(tree, circles, list)}) ARRAY JOIN range(node_first, if(whole, toUInt32(node_first + 1), node_end)) AS row
    ) WHERE whole OR ${isInList(list)}`;
}

/** `columns` of the rows in view that meet `only`, with `more`. */
function describeRows(tree: Tree, columns: PointColumn[], rows: Sql, more: Sql[] = [], only?: Sql): Sql {
  const positioned = sql`SELECT *, ${pointValues(tree, ["lat", "lon"])} FROM (${rows}) WHERE ${allOf(...tree.bounds.map((bounds) => insideBounds(bounds)))}`;
  return sql`
    SELECT ${joinSql([pointValues(tree, columns), ...more], ", ")}
    FROM (${tree.bounds.length > 0 ? positioned : rows}) ${only ? sql`WHERE ${only}` : sql``}`;
}

export function walkMatches(tree: Tree, circles: Circles, columns: PointColumn[]): Sql {
  return describeRows(tree, columns, expandRuns(tree, matchedRuns(tree, circles)));
}

/** Each row that takes part, with its position `c` and its node's circles. */
function rowsWithLists(tree: Tree, circles: Circles, list: CircleList, columns: PointColumn[], only?: Sql): Sql {
  const runs = sql`SELECT ps, node_first AS first_row, node_end AS end_row FROM (${endRuns(tree, circles, list)})`;
  return describeRows(tree, columns, expandRuns(tree, runs, sql`ps`), [sql`ps, ${rowValue(tree, XYZ)} AS c`], only);
}

export function walkNearest(tree: Tree, circles: Circles, columns: PointColumn[], only?: Sql): Sql {
  const list = describeList(circles, "nearest");
  return measureNearest(list, listColumns(columns), rowsWithLists(tree, circles, list, columns, only));
}

export function walkPairs(tree: Tree, circles: Circles): Sql {
  const list = describeList(circles, "all");
  return measurePairs(list, sql`version, key`, rowsWithLists(tree, circles, list, ["version", "key"]));
}
