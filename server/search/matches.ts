import { innerRing, type Ring } from "@/lib/geo/ring";
import { cellColumn } from "../clickhouse/columns";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import { inAnyRing, withinRadius } from "./geometry-sql";
import { hasFewRingCells, placeRings, reachableCells } from "./reachable-cells";
import { onlyBillboards, type Scope } from "./scope";

/** Past this spread, circles overlap so much that an inner ring settles most billboards. */
export const CROWDED_KM2 = 400_000;

/** Below this spread, small circles have so few pairs that pruning them costs more than measuring them. */
const SPARSE_KM2 = 1200;
const COUNTLESS_PLACES = 1_000_000;

/** A query for `columns` of every match, each once. */
export function matches(scope: Scope, columns: Sql, useInnerRing = gainsFromInnerRing(scope)): Sql {
  const inner = useInnerRing ? chooseInnerRing(scope, scope.placeCount > COUNTLESS_PLACES ? 0 : 2) : undefined;
  if (!inner) return measured(scope, columns);

  const settled = inAnyRing(inner, sql`places WHERE ${scope.places}`);
  const rest = onlyBillboards(scope, sql`NOT ${settled}`);
  const open = sql`billboards WHERE ${rest.billboards}`;
  const nearRest = { ...rest, places: allOf(scope.places, inAnyRing(scope.ring, open)) };
  return sql`
    SELECT ${columns} FROM billboards WHERE ${allOf(scope.billboards, settled)}
    UNION ALL
    ${measured(nearRest, columns, sql`cell IN (SELECT ${cellColumn(scope.ring.resolution)} FROM ${open})`)}`;
}

/** Up to 10 km the automatic ring's cells are small, so their spheres prune as well and cost less. */
function gainsFromInnerRing(scope: Scope): boolean {
  const { ringIsChosen, radiusM, placeCount } = scope;
  return spreadKm2(scope) > CROWDED_KM2 && (ringIsChosen || radiusM > 10_000 || placeCount > COUNTLESS_PLACES);
}

/** A chosen ring's inner ring must lie within it, or it would find billboards that the ring misses. */
export function chooseInnerRing({ radiusM, ring, ringIsChosen }: Scope, maxK: number): Ring | undefined {
  return ringIsChosen ? innerRing(radiusM, Math.min(maxK, ring.k), [ring.resolution]) : innerRing(radiusM, maxK);
}

/** Places × radius², in km²: a rough measure of how much of the map the circles cover. */
export function spreadKm2({ placeCount, radiusM }: Scope): number {
  return placeCount * (radiusM / 1000) ** 2;
}

/** `billboards` itself is the left side, so that on a cluster each shard measures its own. */
function measured(scope: Scope, columns: Sql, onlyCells?: Sql): Sql {
  const isSparse = !scope.ringIsChosen && scope.radiusM <= 500 && spreadKm2(scope) <= SPARSE_KM2;
  const rings = isSparse ? placeRings(scope) : decidingPlaces(scope, onlyCells);
  const inSomeRing = hasFewRingCells(scope) ? inAnyRing(scope.ring, sql`places WHERE ${scope.places}`) : undefined;
  return sql`
    SELECT ${columns}
    FROM billboards AS b
    GLOBAL SEMI LEFT JOIN (${rings}) AS p ON ${cellColumn(scope.ring.resolution)} = cell AND ${withinRadius(scope.radiusM)}
    WHERE ${allOf(scope.billboards, inSomeRing)}`;
}

/** The places whose circles reach each cell. If one circle contains the whole cell, only that place is kept. */
function decidingPlaces(scope: Scope, onlyCells?: Sql): Sql {
  return sql`
    SELECT cell, position.1 AS px, position.2 AS py, position.3 AS pz
    FROM (
      SELECT cell, if(max(whole), [anyIf((px, py, pz), whole)], groupArrayIf((px, py, pz), NOT whole)) AS positions
      FROM (${reachableCells(scope, onlyCells)})
      GROUP BY cell, sphere
    )
    ARRAY JOIN positions AS position`;
}
