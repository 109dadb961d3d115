import { jsonParam } from "../clickhouse/json-param";
import type { SelectOptions } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { selectVersions } from "../datasets/select-rows";
import type { Strategy } from "./choose-strategy";
import { prepareForest } from "./join";
import { listColumns, unionAll } from "./join-part";
import { NEAREST_OF_PAIRS, pairsInRange, positionColumns } from "./plain-join";
import { RANKED_POINT } from "./rank-shortlist";
import type { Scope } from "./scope";
import { locateRow } from "./shortlist-sql";
import { isFlagged } from "./tree/row-sets";
import { findRow, hasKey, pointValues, type Tree } from "./tree/tree-sql";

export type RowRef = Record<"version" | "key", number>;

export const toRowKey = ({ version, key }: RowRef): string => `${version} ${key}`;

const MAX_LISTED = 10_000;
/** About two seconds of measuring, should every place be in range of every row. */
const MAX_PAIRS = 200_000_000;

/** Up to this many billboards, measuring them by themselves is quicker than a join of all. */
export const countListable = ({ circles }: Scope): number =>
  Math.min(MAX_LISTED, Math.ceil(MAX_PAIRS / (1 + circles.count)));

/** Selects some rows of `billboards`. The test of keys alone is far quicker, and leaves few rows for the other. */
export function selectListed({ billboardSets }: Scope, rows: RowRef[]): Sql {
  const keys = param(
    "Array(UInt32)",
    rows.map(({ key }) => key),
  );
  return allOf(selectVersions(billboardSets), sql`key IN ${keys}`, conditionSql({ kind: "rows", rows }));
}

/** A query for `RANKED_POINT`, `nearest` and `share` of those of some rows that are in range. */
export async function measureListed(
  scope: Scope,
  strategy: Strategy,
  listed: RowRef[],
  options: SelectOptions,
): Promise<Sql> {
  const { circles } = scope;
  // In one order, so that the same rows make the same query, which is cached.
  const rows = listed.toSorted((a, b) => a.version - b.version || a.key - b.key);
  const columns = listColumns(RANKED_POINT);
  const lookUp = (tree: Tree): Sql => {
    const keys = rows.flatMap(({ version, key }) => (version === tree.version ? key : []));
    return sql`
      SELECT ${pointValues(tree, RANKED_POINT)}, ${locateRow(tree, circles)}
      FROM (
        SELECT ${findRow(tree, sql`key`)} AS row
        FROM (SELECT arrayJoin(${jsonParam("Array(UInt32)", keys)}) AS key) WHERE ${hasKey(tree)}
      ) WHERE ${isFlagged(tree)}`;
  };
  const read = (among?: Sql): Sql =>
    sql`SELECT ${columns}, ${positionColumns(circles)} FROM billboards WHERE ${allOf(among, selectListed(scope, rows))}`;
  const forest = strategy.join === "tree" ? await prepareForest(scope, strategy, options) : undefined;
  const parts = forest
    ? [...forest.trees.map(lookUp), ...(forest.loose ? [read(forest.loose.condition)] : [])]
    : [read()];
  return sql`SELECT ${columns}, ${NEAREST_OF_PAIRS} ${pairsInRange(circles, unionAll(parts), rows.length)} GROUP BY ${columns}`;
}
