import { cellColumn } from "../db/columns";
import { allOf, type Sql, sql } from "../db/sql";
import { withinRadius } from "./geometry-sql";
import { innerRingOf } from "./matches";
import { reachableCells } from "./reachable-cells";
import type { Scope } from "./scope";

/** A query for the key, as `place`, of every place with a billboard in range, each once. */
export function coveredPlaces(scope: Scope): Sql {
  const inner = innerRingOf(scope, 0);
  if (!inner) return measured(scope);

  // A place is settled by any billboard in its own cell, if the cell is too small to reach past the circle.
  const cell = cellColumn(inner.resolution);
  const placeCells = sql`${cell} IN (SELECT ${cell} FROM places WHERE ${scope.places})`;
  const settled = sql`${cell} IN (SELECT ${cell} FROM billboards WHERE ${allOf(scope.billboards, placeCells)})`;
  return sql`
    SELECT key AS place FROM places WHERE ${allOf(scope.places, settled)}
    UNION ALL
    ${measured({ ...scope, places: allOf(scope.places, sql`NOT ${settled}`) })}`;
}

function measured(scope: Scope): Sql {
  return sql`
    SELECT DISTINCT place
    FROM (SELECT ${cellColumn(scope.ring.resolution)} AS cell, x, y, z FROM billboards WHERE ${scope.billboards}) AS b
    JOIN (${reachableCells(scope)}) AS p USING (cell)
    WHERE ${withinRadius(scope.radiusM)}`;
}
