import { findByRef } from "@/lib/dataset-refs";
import type { LatLon } from "@/lib/geo/bounds";
import type { LockedBillboard } from "@/lib/plan-lock";
import { select } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { inventoryCondition, type RowRef, type Scope } from "../search";

export type Listed = RowRef & LatLon & Record<"id" | "name" | "vendor", string>;
type Wanted = Omit<LockedBillboard, "isChosen">;
type Spot = Omit<Wanted, "dataset"> & { version: number | undefined };

const byId = ({ version, id }: Spot): string => `${version} ${id}`;
const byPosition = (row: Spot): string => `${row.lat} ${row.lon} ${byId(row)}`;
const byKey = (row: Spot): string => `${row.key} ${byPosition(row)}`;

/** Every row of today's datasets that has one of the ids. */
export function listNamesakes(scope: Scope, wanted: { id: string }[], signal?: AbortSignal): Promise<Listed[]> {
  const ids = param("Array(String)", [...new Set(wanted.map(({ id }) => id))]);
  return select<Listed>(
    sql`SELECT version, key, id, name, vendor, lat, lon FROM billboards WHERE ${inventoryCondition(scope)} AND id IN ${ids} ORDER BY key`,
    { lane: "heavy", signal },
  );
}

/** Today's row for each billboard, by dataset and id. Files repeat ids, and then the nearest is meant. No row is given twice. */
export async function findListed(
  scope: Scope,
  wanted: Wanted[],
  signal?: AbortSignal,
): Promise<(Listed | undefined)[]> {
  const free = new Set(await listNamesakes(scope, wanted, signal));
  const spots = wanted.map(({ dataset, ...spot }) => ({
    ...spot,
    version: findByRef(scope.billboardSets, "billboards", dataset)?.version,
  }));
  const found = spots.map((): Listed | undefined => undefined);
  for (const toGroup of [byKey, byPosition, byId]) {
    // Backwards, so that the first in the file is the quickest to take.
    const groups = new Map<string, Listed[]>();
    for (const row of [...free].reverse()) if (!groups.get(toGroup(row))?.push(row)) groups.set(toGroup(row), [row]);
    for (const [index, spot] of spots.entries()) {
      const rows = found[index] ? undefined : groups.get(toGroup(spot));
      const row = rows && (toGroup === byId ? takeNearest(rows, spot) : rows.pop());
      if (row && free.delete(row)) found[index] = row;
    }
  }
  return found;
}

function takeNearest(rows: Listed[], { lat, lon }: Spot): Listed | undefined {
  if (lat === undefined || lon === undefined) return rows.pop();
  const gaps = rows.map((row) => Math.hypot(row.lat - lat, row.lon - lon));
  return rows.splice(gaps.lastIndexOf(gaps.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY)), 1)[0];
}
