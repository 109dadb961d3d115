// The join on the cell: each place's ring is looked up among a tree's occupied cells.

import { type Ring, ringOfRoots } from "@/lib/geo/ring";
import { cellColumn } from "../../clickhouse/columns";
import { param, type Sql, sql } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";
import { placeCondition } from "../../conditions/circles-sql";
import { type CircleList, narrowLists } from "../circle-lists";
import { placeRim } from "../geometry-sql";
import { sizeBlocks } from "./block-size";
import { findRoot, nodeSphere, nodeValue, ringSteps, type Tree, XYZ } from "./tree-sql";

export interface Entry {
  resolution: number;
  /** A query for `node`, `whole` and `ps`. */
  nodes: Sql;
}

export function enterTree(tree: Tree, circles: Circles, list: CircleList): Entry {
  if (tree.walk === "settled-first" && list.goal === "any") return settleFirst(tree, circles, list);
  return { resolution: tree.entry.resolution, nodes: gatherCircles(tree, circles, list, tree.entry, sql`node != 0`) };
}

/** Places that share a cell share its ring. `isOpen` says which of its nodes need their circles. */
function gatherCircles(tree: Tree, circles: Circles, list: CircleList, ring: Ring, isOpen: Sql): Sql {
  const [cell, k] = [cellColumn(ring.resolution), ringSteps(circles, ring, sql`max(${placeRim(circles)})`)];
  const { withLists, flat, shared } = sizeBlocks(circles);
  const reached = sql`
    FROM (
      SELECT node, neighbours, ${nodeSphere(tree, sql`node`)}
      FROM (
        SELECT arrayFilter(node -> ${isOpen}, arrayMap(cell -> ${findRoot(tree, sql`cell`)}, h3kRing(${cell}, ${k}))) AS nodes, ${list.collect} AS neighbours
        FROM (SELECT * FROM places WHERE ${placeCondition(circles)}) GROUP BY ${cell} ${flat}
      ) ARRAY JOIN nodes AS node ${withLists}
    ) ARRAY JOIN neighbours AS p
    WHERE L2Distance(${list.at}, c) - r <= ${list.rim} GROUP BY node ${list.goal === "any" ? flat : shared}`;
  if (list.goal === "any")
    return sql`SELECT node, max(L2Distance(${list.at}, c) + r <= ${list.rim}) AS whole, if(whole, [], ${list.regroup}) AS ps ${reached}`;
  const spheres = sql`SELECT node, ${list.regroup} AS inherited, ${nodeSphere(tree, sql`node`)} ${reached}`;
  return narrowLists(list, sql`node`, spheres);
}

/** Where wide circles pile up, one place from each cell holds most nodes whole. Only the rest gather circles. */
function settleFirst(tree: Tree, circles: Circles, list: CircleList): Entry {
  const { radiusM } = circles;
  // A cell must be well under the radius across, or few are held whole.
  const ring = ringOfRoots(radiusM > 60_000 ? 4 : radiusM > 25_000 ? 5 : radiusM > 9000 ? 6 : 7, radiusM);
  const cell = cellColumn(ring.resolution);
  // The same place must be picked both times that this runs.
  const settled = sql`
    SELECT DISTINCT ${findRoot(tree, sql`cell`)} AS node
    FROM (SELECT h3kRing(${cell}, ${param("UInt16", ring.k)}) AS ring, argMin((x, y, z), key) AS p FROM places WHERE ${placeCondition(circles)} GROUP BY ${cell})
    ARRAY JOIN ring AS cell WHERE L2Distance(p, ${nodeValue(tree, XYZ)}) + ${nodeValue(tree, "r")} <= ${list.rim}
    ${sizeBlocks(circles).flat}`;
  const open = gatherCircles(tree, circles, list, ring, sql`node != 0 AND node NOT IN (${settled})`);
  return {
    resolution: ring.resolution,
    nodes: sql`SELECT * FROM (${open}) UNION ALL SELECT node, 1, [] FROM (${settled})`,
  };
}
