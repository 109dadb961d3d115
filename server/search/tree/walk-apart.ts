// Where circles seldom overlap, each walks down by itself, and no list of them is gathered.

import { MAX_RESOLUTION, rootRing } from "@/lib/geo/ring";
import { cellColumn } from "../../clickhouse/columns";
import { allOf, type Sql, sql } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";
import { placeCondition } from "../../conditions/circles-sql";
import { pickNearest, placeRim } from "../geometry-sql";
import { expandRuns } from "./row-sets";
import { findRoot, nodeValue, pointValues, ringSteps, rowValue, type Tree, XYZ } from "./tree-sql";

/** A query for `place`, `p`, `rim`, `whole`, `node_first` and `node_end` of each circle and each node that it reaches. */
function walkApart(tree: Tree, circles: Circles): Sql {
  const ring = rootRing(circles.widestM);
  const measure = (node: Sql): Sql =>
    sql`place, p, rim, L2Distance(p, ${nodeValue(tree, XYZ, node)}) AS d, ${nodeValue(tree, "r", node)} AS r`;
  let nodes = sql`
    SELECT ${findRoot(tree, sql`cell`)} AS node, ${measure(sql`node`)}
    FROM (SELECT key AS place, (x, y, z) AS p, ${placeRim(circles)} AS rim, ${cellColumn(ring.resolution)} AS own FROM places WHERE ${placeCondition(circles)})
    ARRAY JOIN h3kRing(own, ${ringSteps(circles, ring, sql`rim`)}) AS cell WHERE d - r <= rim`;
  // A level costs less here than with lists, and no other circle will spare a row its measuring.
  for (let level = ring.resolution; level < Math.min(MAX_RESOLUTION, ring.resolution + tree.depth + 1); level++) {
    const children = sql`range(${nodeValue(tree, "first_child", sql`parent.node`)}, ${nodeValue(tree, "end_child", sql`parent.node`)})`;
    nodes = sql`
      SELECT child AS node, ${measure(sql`child`)}
      FROM (${nodes}) AS parent ARRAY JOIN if(parent.d + parent.r <= rim, [parent.node], ${children}) AS child WHERE d - r <= rim`;
  }
  return sql`
    SELECT place, p, rim, d + r <= rim AS whole, ${nodeValue(tree, "first_row")} AS node_first, ${nodeValue(tree, "end_row")} AS node_end
    FROM (${nodes})`;
}

/** A query for the matches as runs, `first_row` to before `end_row`, once for each circle that holds them. */
export function runsApart(tree: Tree, circles: Circles): Sql {
  return sql`
    SELECT row AS first_row, if(whole, node_end, toUInt32(row + 1)) AS end_row FROM (${walkApart(tree, circles)})
    ARRAY JOIN range(node_first, if(whole, toUInt32(node_first + 1), node_end)) AS row
    WHERE whole OR L2SquaredDistance(p, ${rowValue(tree, XYZ)}) <= rim * rim`;
}

/** A query for `found` (its row), `nearest` and `share` of each match that takes part. */
export function nearestApart(tree: Tree, circles: Circles, only?: Sql): Sql {
  const runs = sql`SELECT place, p, rim, node_first AS first_row, node_end AS end_row FROM (${walkApart(tree, circles)})`;
  const values = only ? sql`, ${pointValues(tree, ["reach", "cost"])}` : sql``;
  return sql`
    SELECT toUInt32(row) AS found, ${pickNearest(sql`chord`)}
    FROM (SELECT row, place, rim, L2Distance(p, ${rowValue(tree, XYZ)}) AS chord ${values} FROM (${expandRuns(tree, runs, sql`place, p, rim`)}))
    WHERE ${allOf(sql`chord <= rim`, only)} GROUP BY found`;
}
