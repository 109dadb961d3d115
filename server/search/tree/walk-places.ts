// Each place walks down the tree by itself. The first row of a node that takes part is its witness: the distance
// to it, `bound`, can only be beaten by the nodes that come nearer.

import { chordLimitM } from "@/lib/geo/chord";
import { FINEST_ROOT, heldRootsM, innerResolution, RESOLUTIONS, ringSize, rootRing } from "@/lib/geo/ring";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { cellColumn, float } from "../../clickhouse/columns";
import { joinSql, param, type Sql, sql } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";
import { placeCondition } from "../../conditions/circles-sql";
import { placeRim } from "../geometry-sql";
import { expandRuns, firstFlagged } from "./row-sets";
import { findRoot, nodeValue, ringSteps, rowValue, type Tree, XYZ } from "./tree-sql";

/** Flags leave more places unsettled, and with this many that repays one more level. */
const MANY_PLACES = 10_000;

const ROOT_RESOLUTIONS = RESOLUTIONS.filter((resolution) => resolution <= FINEST_ROOT);

const distanceTo = (tree: Tree, row: Sql): Sql => sql`L2Distance(p, ${rowValue(tree, XYZ, row)})`;
const isWithin = (tree: Tree, limit: Sql): Sql =>
  sql`L2Distance(p, ${nodeValue(tree, XYZ)}) - ${nodeValue(tree, "r")} <= ${limit}`;
const firstRowOfCell = (tree: Tree, cell: Sql): Sql => nodeValue(tree, "first_row", findRoot(tree, cell));

/** One level down, for rows of `place`, `p`, `rim`, `bound` and `nodes`. A place stops when `isDone`. */
function stepDown(tree: Tree, places: Sql, isDone: Sql): Sql {
  const children = sql`range(${nodeValue(tree, "first_child")}, ${nodeValue(tree, "end_child")} * (witness < ${nodeValue(tree, "end_row")}))`;
  return sql`
    SELECT place, p, rim, least(earlier, arrayMin(arrayPushBack(arrayMap(row -> ${distanceTo(tree, sql`row`)}, witnesses), inf))) AS bound,
      if(${isDone}, [], arrayFlatten(arrayMap((node, witness) -> ${children}, near, witnesses))) AS nodes
    FROM (
      SELECT *, arrayMap(first_row -> ${firstFlagged(tree, sql`first_row`)}, arrayMap(node -> ${nodeValue(tree, "first_row")}, near)) AS witnesses
      FROM (SELECT place, p, rim, bound AS earlier, arrayFilter(node -> ${isWithin(tree, sql`least(bound, rim) + 0.001`)}, nodes) AS near FROM (${places}))
    )`;
}

/** `place`, `rim`, `bound` and `chord` for each row left. A place with no node gets the one row of node 0. */
function measureRest(tree: Tree, places: Sql): Sql {
  const runs = sql`
    SELECT place, p, rim, bound, ${nodeValue(tree, "first_row")} AS first_row, ${nodeValue(tree, "end_row")} AS end_row
    FROM (${places}) LEFT ARRAY JOIN nodes AS node
    WHERE ${isWithin(tree, sql`least(bound, rim) + 0.001`)} OR (node = 0 AND bound <= rim)`;
  return sql`SELECT place, rim, bound, ${distanceTo(tree, sql`row`)} AS chord FROM (${expandRuns(tree, runs, sql`place, p, rim, bound`)})`;
}

/** `place` of each covered place, perhaps many times. A witness from its own cell settles most at once. */
export function walkCovered(tree: Tree, circles: Circles): Sql {
  const ring = rootRing(circles.widestM);
  const k = ringSteps(circles, ring, sql`rim`);
  const probed = Math.min(FINEST_ROOT, innerResolution(circles.meanM) ?? FINEST_ROOT);
  const isCovered = sql`bound <= rim`;
  const chosen = sql`
    SELECT key AS place, (x, y, z) AS p, ${placeRim(circles)} AS rim, ${cellColumn(ring.resolution)} AS own, ${cellColumn(probed)} AS probed
    FROM places WHERE ${placeCondition(circles)}`;
  // A settled place's ring shrinks to nothing, and so do its nodes.
  let places = sql`
    SELECT place, p, rim, bound, arrayMap(cell -> ${findRoot(tree, sql`cell`)}, arrayResize(h3kRing(own, toUInt16(${k} * is_open)), ${param("UInt16", ringSize(ring.k))} * is_open)) AS nodes
    FROM (
      SELECT place, p, rim, own, ${distanceTo(tree, firstFlagged(tree, sql`first_row`))} AS bound, bound > rim AS is_open
      FROM (SELECT *, ${firstRowOfCell(tree, sql`probed`)} AS first_row FROM (${chosen})))`;
  // Few places are left, so they can afford to measure larger nodes than a walk of circles can.
  for (let level = tree.flags && circles.count > MANY_PLACES ? 0 : 1; level < tree.depth; level++)
    places = stepDown(tree, places, isCovered);
  return sql`SELECT place FROM (${measureRest(tree, places)}) WHERE ${isCovered} OR chord <= rim`;
}

/** `place` and `gap`, the chord to each place's nearest billboard within 50 miles, among others that are farther. */
export function walkGaps(tree: Tree, circles: Circles): Sql {
  const held = ROOT_RESOLUTIONS.map((resolution) => heldRootsM({ resolution, k: 2 }) - 1);
  const firstRows = sql`arrayMap(cell -> ${firstRowOfCell(tree, sql`cell`)}, cells)`;
  // A place enters at the finest ring that holds its best witness.
  let places = sql`
    SELECT place, p, rim, bound,
      arrayMap(cell -> ${findRoot(tree, sql`cell`)}, h3kRing(cells[arrayCount(held -> held >= least(bound, rim), ${param("Array(Float64)", held)})], 2)) AS nodes
    FROM (
      SELECT *, arrayMin(row -> ${distanceTo(tree, sql`row`)}, arrayMap(first_row -> ${firstFlagged(tree, sql`first_row`)}, ${firstRows})) AS bound
      FROM (
        SELECT key AS place, (x, y, z) AS p, ${float(chordLimitM(MAX_RADIUS_M))} AS rim, [${joinSql(ROOT_RESOLUTIONS.map(cellColumn), ", ")}] AS cells
        FROM places WHERE ${placeCondition(circles)}))`;
  for (const _ of ROOT_RESOLUTIONS.slice(1)) places = stepDown(tree, places, sql`0`);
  return sql`SELECT place, least(chord, bound) AS gap FROM (${measureRest(tree, places)}) WHERE gap <= rim`;
}
