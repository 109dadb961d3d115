// The circles walk down the tree together. Each node keeps just the circles that matter inside its sphere.

import { rootRing } from "@/lib/geo/ring";
import { insideBounds } from "../../clickhouse/columns";
import { allOf, joinSql, param, type Sql, sql } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";
import { type CircleList, describeList, isInList, listInRange, measureNearest, narrowLists } from "../circle-lists";
import { listColumns, type PointColumn } from "../join-part";
import { sizeBlocks } from "./block-size";
import { enterTree } from "./enter-tree";
import { expandRuns, expandWords, readWords, toWords } from "./row-sets";
import { nodeSphere, nodeValue, pointValues, rowValue, type Tree, XYZ } from "./tree-sql";
import { nearestApart, runsApart } from "./walk-apart";

/** About a second of measuring. Only a crowd of billboards on the rims of a crowd of circles comes near it. */
const MAX_PAIRS_IN_NODE = 100_000_000;

/** A query for `node`, `whole` and `ps` of the nodes at which the walk ends. */
function walk(tree: Tree, circles: Circles, list: CircleList): Sql {
  let { resolution, nodes } = enterTree(tree, circles, list);
  const end = rootRing(circles.widestM).resolution + (list.goal === "nearest" ? tree.nearestDepth : tree.depth);
  for (; resolution < end; resolution++) {
    const children = sql`range(${nodeValue(tree, "first_child", sql`parent.node`)}, ${nodeValue(tree, "end_child", sql`parent.node`)} * notEmpty(ps))`;
    const spheres = sql`
      SELECT child AS node, ps AS inherited, ${nodeSphere(tree, sql`child`)}
      FROM (${nodes}) AS parent ARRAY JOIN ${list.goal === "any" ? sql`if(whole, [parent.node], ${children})` : children} AS child
      ${sizeBlocks(circles).withLists}`;
    nodes = narrowLists(list, sql`node`, spheres);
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

/** A query for the matches as runs, `first_row` to before `end_row`. */
function walkTogether(tree: Tree, circles: Circles): Sql {
  const list = describeList(circles, "any");
  return sql`
    SELECT row AS first_row, if(whole, node_end, toUInt32(row + 1)) AS end_row
    FROM (
      SELECT row, node_end, whole, ps, ${rowValue(tree, XYZ)} AS c
      FROM (${endRuns(tree, circles, list)}) ARRAY JOIN range(node_first, if(whole, toUInt32(node_first + 1), node_end)) AS row
    ) WHERE whole OR ${isInList(list)}`;
}

/** A query for the rows in the circles as words, whether or not they take part. */
export function wordsInCircles(tree: Tree, circles: Circles): Sql {
  if (tree.inCircles) return readWords(tree.inCircles);
  return toWords(tree.walk === "apart" ? runsApart(tree, circles) : walkTogether(tree, circles));
}

/** `columns` of the rows in view that meet `only`, with `more`. */
function describeRows(tree: Tree, columns: PointColumn[], rows: Sql, more: Sql[] = [], only?: Sql): Sql {
  const positioned = sql`SELECT *, ${pointValues(tree, ["lat", "lon"])} FROM (${rows}) WHERE ${allOf(...tree.bounds.map((bounds) => insideBounds(bounds)))}`;
  return sql`
    SELECT ${joinSql([pointValues(tree, columns), ...more], ", ")}
    FROM (${tree.bounds.length > 0 ? positioned : rows}) ${only ? sql`WHERE ${only}` : sql``}`;
}

export function walkMatches(tree: Tree, circles: Circles, columns: PointColumn[]): Sql {
  return describeRows(tree, columns, expandWords(tree, wordsInCircles(tree, circles)));
}

/** Each row that takes part, with its position `c` and its node's circles. */
function rowsWithLists(tree: Tree, circles: Circles, list: CircleList, columns: PointColumn[], only?: Sql): Sql {
  const runs = sql`SELECT ps, node_first AS first_row, node_end AS end_row FROM (${endRuns(tree, circles, list)})`;
  return describeRows(tree, columns, expandRuns(tree, runs, sql`ps`), [sql`ps, ${rowValue(tree, XYZ)} AS c`], only);
}

export function walkNearest(tree: Tree, circles: Circles, columns: PointColumn[], only?: Sql): Sql {
  if (tree.walk === "apart") {
    const rows = sql`SELECT found AS row, nearest, share FROM (${nearestApart(tree, circles, only)})`;
    return describeRows(tree, columns, rows, [sql`nearest, share`]);
  }
  const list = describeList(circles, "nearest");
  return measureNearest(list, listColumns(columns), rowsWithLists(tree, circles, list, columns, only));
}

export function walkInRange(tree: Tree, circles: Circles): Sql {
  const list = describeList(circles, "all");
  return listInRange(list, rowsWithLists(tree, circles, list, ["version", "key"]));
}
