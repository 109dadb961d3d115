import { innerRing, type Ring } from "@/lib/geo/ring";
import { cellColumn } from "../db/columns";
import { allOf, type Sql, sql } from "../db/sql";
import { inRingOf, withinRadius } from "./geometry-sql";
import { hasFewRingCells, reachableCells } from "./reachable-cells";
import { onlyBillboards, type Scope } from "./scope";

/** Past this spread, circles overlap so much that an inner ring settles most billboards. */
export const CROWDED_KM2 = 400_000;

/** A query for `columns` of every match, each once. */
export function matches(scope: Scope, columns: Sql, useInnerRing = spreadKm2(scope) > CROWDED_KM2): Sql {
  const inner = useInnerRing ? innerRingOf(scope, scope.placeCount > 1_000_000 ? 0 : 2) : undefined;
  if (!inner) return measured(scope, columns);

  const settled = inRingOf(inner, sql`places WHERE ${scope.places}`);
  const rest = onlyBillboards(scope, sql`NOT ${settled}`);
  const open = sql`billboards WHERE ${rest.billboards}`;
  const nearRest = { ...rest, places: allOf(scope.places, inRingOf(scope.ring, open)) };
  return sql`
    SELECT ${columns} FROM billboards WHERE ${allOf(scope.billboards, settled)}
    UNION ALL
    ${measured(nearRest, columns, sql`cell IN (SELECT ${cellColumn(scope.ring.resolution)} FROM ${open})`)}`;
}

/** A chosen ring's inner ring must lie within it, or it would find billboards that the ring misses. */
export function innerRingOf({ radiusM, ring, ringIsChosen }: Scope, maxK: number): Ring | undefined {
  return ringIsChosen ? innerRing(radiusM, Math.min(maxK, ring.k), [ring.resolution]) : innerRing(radiusM, maxK);
}

/** Places × radius², in km²: a rough measure of how much of the map the circles cover. */
export function spreadKm2({ placeCount, radiusM }: Scope): number {
  return placeCount * (radiusM / 1000) ** 2;
}

/** Measures each billboard against the places that reach its cell: just one, if that one holds the whole cell. */
function measured(scope: Scope, columns: Sql, onlyCells?: Sql): Sql {
  const cell = cellColumn(scope.ring.resolution);
  const inSomeRing = hasFewRingCells(scope) ? inRingOf(scope.ring, sql`places WHERE ${scope.places}`) : undefined;
  return sql`
    SELECT ${columns}
    FROM (SELECT * FROM billboards WHERE ${allOf(scope.billboards, inSomeRing)}) AS b
    SEMI LEFT JOIN (
      SELECT cell, position.1 AS px, position.2 AS py, position.3 AS pz
      FROM (
        SELECT cell, if(max(whole), [anyIf((px, py, pz), whole)], groupArrayIf((px, py, pz), NOT whole)) AS positions
        FROM (${reachableCells(scope, onlyCells)})
        GROUP BY cell, sphere
      )
      ARRAY JOIN positions AS position
    ) AS p ON ${cell} = cell AND ${withinRadius(scope.radiusM)}`;
}
