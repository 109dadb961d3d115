import { automaticRing } from "@/lib/geo/ring";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { placeCondition } from "../conditions/circles-sql";
import { selectImported } from "../datasets/select-rows";
import type { Strategy } from "./choose-strategy";
import { describeList, measureNearest } from "./circle-lists";
import { type Forest, filterCondition } from "./join";
import { unionAll } from "./join-part";
import { NEAREST_OF_PAIRS, pairsInRange, positionColumns } from "./plain-join";
import type { Scope } from "./scope";
import type { SortKey } from "./sort-key";
import { isFlagged } from "./tree/row-sets";
import { findRow, pointValues, rowValue, type Tree } from "./tree/tree-sql";
import { walkMatches } from "./tree/walk-circles";

/** Up to this many, measuring every pair takes less time than planning a join. */
const FEW_PAIRS = 300_000;

export type Source = Exclude<Strategy["list"], "measure-all">;

interface Shortlist {
  scope: Scope;
  forest: Forest;
  sortKey: SortKey;
  source: Source;
  length: number;
}

/** The best billboards, with `sort_key`, `takes_part`, and what is needed to measure and order them. */
export function selectShortlist({ scope, forest, sortKey, source, length }: Shortlist): Sql {
  const sortColumn = sql`(${sortKey.beforeDistance()}) AS sort_key`;
  // The hash spreads a tie over the map.
  const cutBy = (key: Sql): Sql => sql`ORDER BY ${key}, intHash32(key) LIMIT ${param("UInt32", length)}`;
  const selectCandidates = (tree: Tree): Sql => {
    if (source === "contenders") return sql`contenders WHERE version = ${param("UInt64", tree.version)}`;
    if (source === "scan") return sql`billboards WHERE ${allOf(selectImported(tree.version), filterCondition(scope))}`;
    return sql`(${walkMatches(tree, scope.circles, ["key", "reach", "cost"])})`;
  };
  // Contenders are the best only of the whole import, so flags are tested after the cut.
  const parts = forest.trees.map(
    (tree) => sql`
      SELECT key, reach, cost, ${sortColumn}, ${pointValues(tree, ["version", "id", "h3_10"])}, ${locateRow(tree, scope.circles)},
        ${source === "matches" ? sql`1` : isFlagged(tree)} AS takes_part
      FROM (
        SELECT key, reach, cost, ${findRow(tree, sql`key`)} AS row
        FROM (SELECT key, reach, cost FROM ${selectCandidates(tree)} ${cutBy(sortKey.beforeDistance())})
      )`,
  );
  if (forest.loose) {
    parts.push(sql`
      SELECT key, reach, cost, ${sortColumn}, version, id, h3_10, ${positionColumns(scope.circles)}, 1 AS takes_part
      FROM billboards WHERE ${forest.loose.condition}`);
  }
  return parts.length > 1 ? sql`${unionAll(parts)} ${cutBy(sql`sort_key`)}` : unionAll(parts);
}

/** `positionColumns` of the billboard at `row`. */
export function locateRow(tree: Tree, { widestM }: Circles): Sql {
  const resolution = param("UInt8", automaticRing(widestM).resolution);
  return sql`${rowValue(tree, "x")} AS x, ${rowValue(tree, "y")} AS y, ${rowValue(tree, "z")} AS z,
    geoToH3(${rowValue(tree, "lat")}, ${rowValue(tree, "lon")}, ${resolution}) AS own_cell`;
}

/**
 * The shortlist's matches, with `nearest` and `share`. Each also tells of the whole shortlist: its last sort key,
 * `cut`, how many were `listed`, and how many `pairs` are known to be in range.
 */
export function measureShortlist(circles: Circles, shortlist: Sql, length: number): Sql {
  return length * circles.count <= FEW_PAIRS
    ? measureAgainstAll(circles, shortlist)
    : measureByRings(circles, shortlist, length);
}

function measureAgainstAll(circles: Circles, shortlist: Sql): Sql {
  const list = describeList(circles, "nearest");
  const kept = sql`version, key, id, reach, cost, h3_10, sort_key`;
  const rows = sql`
    SELECT ${kept}, max(sort_key) OVER () AS cut, count() OVER () AS listed, (x, y, z) AS c, ps
    FROM (${shortlist}) AS b CROSS JOIN (SELECT ${list.collect} AS ps FROM places WHERE ${placeCondition(circles)}) AS p
    QUALIFY takes_part`;
  return measureNearest(list, sql`${kept}, cut, listed, listed AS pairs`, rows);
}

/** The shortlist is held as one array, so that a pair carries only its billboard's index `n`. */
function measureByRings(circles: Circles, shortlist: Sql, length: number): Sql {
  const positions = sql`
    SELECT n, spot.1 AS x, spot.2 AS y, spot.3 AS z, spot.4 AS own_cell
    FROM (SELECT shortlist.1 AS spots) ARRAY JOIN spots AS spot, arrayEnumerate(spots) AS n`;
  return sql`
    WITH (
      SELECT (
        groupArrayIf((x, y, z, own_cell), takes_part), groupArrayIf((version, key, id, reach, cost, h3_10, sort_key), takes_part),
        max(sort_key), count()
      ) FROM (${shortlist})
    ) AS shortlist
    SELECT (list.2)[n] AS facts, facts.1 AS version, facts.2 AS key, facts.3 AS id, facts.4 AS reach, facts.5 AS cost, facts.6 AS h3_10,
      facts.7 AS sort_key, list.3 AS cut, list.4 AS listed, nearest, share, sum(own_pairs) OVER () AS pairs
    FROM (SELECT shortlist AS list, n, ${NEAREST_OF_PAIRS}, count() AS own_pairs ${pairsInRange(circles, positions, length)} GROUP BY n)`;
}
