import { cellColumn } from "../clickhouse/columns";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import { withinRadius } from "./geometry-sql";
import { hasOneSpherePerCell, reachableCells } from "./reachable-cells";
import type { Scope } from "./scope";

/** `columns` of every pair of a billboard and a place in range. `place` is the place's key. */
export function pairsInRange(scope: Scope, columns: Sql): Sql {
  return pairsAmong(scope, columns, reachableCells(scope));
}

/**
 * Like `pairsInRange`, without the places that cannot be any billboard's nearest. If a place is farther from
 * a sphere's centre than the closest place by more than the diameter, it is farther from every point inside.
 */
export function nearestPairs(scope: Scope, columns: Sql, onlyCells?: Sql): Sql {
  return pairsAmong(
    scope,
    columns,
    sql`
      SELECT cell, rival.1 AS place, rival.2 AS px, rival.3 AS py, rival.4 AS pz
      FROM (
        SELECT cell, min(to_centre) + 2 * max(radius_m) AS bound,
          arrayFilter(rival -> rival.5 <= bound, groupArray((place, px, py, pz, to_centre))) AS rivals
        FROM (${reachableCells(scope, onlyCells)})
        GROUP BY cell, sphere
      )
      ARRAY JOIN rivals AS rival`,
  );
}

function pairsAmong(scope: Scope, columns: Sql, placesByCell: Sql): Sql {
  const eachOnce = hasOneSpherePerCell(scope)
    ? placesByCell
    : sql`SELECT DISTINCT cell, place, px, py, pz FROM (${placesByCell})`;
  return sql`
    SELECT ${columns}
    FROM billboards AS b GLOBAL JOIN (${eachOnce}) AS p ON ${cellColumn(scope.ring.resolution)} = cell
    WHERE ${allOf(scope.billboards, withinRadius(scope.radiusM))}`;
}
