import { cellColumn } from "../clickhouse/columns";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import { chooseInnerRing } from "./matches";
import { pairsInRange } from "./pairs";
import { occupiedCells } from "./reachable-cells";
import { isAsImported, type Scope } from "./scope";

/** A query for the key, as `place`, of every place with a billboard in range, each once. */
export function coveredPlaces(scope: Scope): Sql {
  const settled = settledPlaces(scope);
  if (!settled) return measured(scope);
  // Few places are left. A rough count is enough, since it only chooses the query's strategy.
  const rest = { ...scope, places: allOf(scope.places, sql`NOT ${settled}`), placeCount: scope.placeCount / 20 };
  return sql`SELECT key AS place FROM places WHERE ${allOf(scope.places, settled)} UNION ALL ${measured(rest)}`;
}

/** A condition that holds for a place that is surely covered by a billboard in its own cell. */
function settledPlaces(scope: Scope): Sql | undefined {
  const inner = chooseInnerRing(scope, 0);
  if (!inner) return undefined;
  const cell = cellColumn(inner.resolution);
  if (isAsImported(scope)) return sql`${cell} IN (SELECT cell FROM ${occupiedCells(scope, inner.resolution)})`;
  const placeCells = sql`${cell} IN (SELECT ${cell} FROM places WHERE ${scope.places})`;
  return sql`${cell} IN (SELECT ${cell} FROM billboards WHERE ${allOf(scope.billboards, placeCells)})`;
}

const measured = (scope: Scope): Sql => pairsInRange(scope, sql`DISTINCT place`);
