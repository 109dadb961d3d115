import type { Bounds } from "@/lib/geo/bounds";
import { heldRootsM, type Ring } from "@/lib/geo/ring";
import { float } from "../../clickhouse/columns";
import { joinSql, param, type Sql, sql, trusted } from "../../clickhouse/sql";
import type { Circles } from "../../conditions/circles";
import { UNKNOWN } from "../../datasets/cell-tree/build-tree";
import { type TreePart, treeName } from "../../datasets/cell-tree/tree-names";
import type { WalkPlan } from "../choose-strategy";
import type { PointColumn } from "../join-part";

/** One version's tree of cells, as a search sees it. */
export interface Tree extends WalkPlan {
  version: number;
  importedRows: number;
  /** The table of the rows in the circles, where an earlier query has stored them. */
  inCircles?: string | undefined;
  /** The table that says which rows take part. Absent when all do. */
  flags?: string | undefined;
  /** A map's view changes too often to be worth flags, so it is tested row by row. */
  bounds: Bounds[];
}

export const XYZ = "('x', 'y', 'z')";

const lookUp =
  (part: TreePart, defaultKey: Sql) =>
  ({ version }: Pick<Tree, "version">, attribute: string, key = defaultKey): Sql =>
    sql`dictGet(${param("String", treeName(version, part))}, ${trusted(attribute === XYZ ? XYZ : `'${attribute}'`)}, ${key})`;

export const nodeValue = lookUp("node", sql`node`);
export const rowValue = lookUp("row", sql`row`);

export const nodeSphere = (tree: Tree, node: Sql): Sql =>
  sql`${nodeValue(tree, XYZ, node)} AS c, ${nodeValue(tree, "r", node)} AS r`;

/** A cell's node, or 0 if it holds no billboard. */
export const findRoot = (tree: Tree, cell: Sql): Sql => lookUp("root", cell)(tree, "node");
export const findRow = (tree: Pick<Tree, "version">, key: Sql): Sql => lookUp("key", key)(tree, "row");

export const hasKey = ({ version }: Pick<Tree, "version">): Sql =>
  sql`dictHas(${param("String", treeName(version, "key"))}, key)`;

/** Columns of the billboard at `row`, as its table has them. */
export function pointValues(tree: Tree, columns: PointColumn[]): Sql {
  const read = (column: PointColumn): Sql => {
    if (column === "version") return param("UInt64", tree.version);
    const value = rowValue(tree, column);
    return column === "reach" || column === "cost" ? sql`nullIf(${value}, ${UNKNOWN})` : value;
  };
  return joinSql(
    columns.map((column) => sql`${read(column)} AS ${trusted(column)}`),
    ", ",
  );
}

/** The k that a circle of this `rim` needs, where `ring` holds the widest. */
export function ringSteps({ ownRadii }: Circles, { resolution, k }: Ring, rim: Sql): Sql {
  // An arc is up to 4 cm longer than its chord, over the 32 km that a ring of 1 can hold.
  const heldByOne = float(heldRootsM({ resolution, k: 1 }) - 0.05);
  return ownRadii ? sql`if(${rim} <= ${heldByOne}, 1, ${param("UInt16", k)})` : param("UInt16", k);
}
