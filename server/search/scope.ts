import { type Bounds, padBounds } from "@/lib/geo/bounds";
import { automaticRing, type Ring } from "@/lib/geo/ring";
import type { ValueRanges } from "@/lib/score";
import { insideBounds } from "../clickhouse/columns";
import { countRows } from "../clickhouse/select";
import { allOf, type Sql, sql } from "../clickhouse/sql";
import { type StoredDataset, snapshotEntry } from "../datasets/catalogue";

/** Up to this many billboards, a full join is quick enough for a slider. */
export const SMALL_INVENTORY = 250_000;

/** A question with its names resolved: the rows that take part, as conditions on the two tables. */
export interface Scope {
  billboardSets: StoredDataset[];
  placeSet: StoredDataset;
  /** Every billboard of the datasets. */
  inventory: Sql;
  /** Those that pass the filters. */
  filtered: Sql;
  /** Each is the search for the billboards that it removes. */
  exclusions: Scope[];
  /** Those that may match. */
  billboards: Sql;
  places: Sql;
  placeCount: number;
  currency: string;
  ranges: ValueRanges;
  radiusM: number;
  ring: Ring;
  ringIsChosen: boolean;
  signal?: AbortSignal | undefined;
}

export function datasetsInScope(scope: Scope): StoredDataset[] {
  return [...scope.billboardSets, scope.placeSet, ...scope.exclusions.map(({ placeSet }) => placeSet)];
}

export const takeSnapshot = (scope: Scope): string[] => datasetsInScope(scope).map(snapshotEntry);

/** The same search with a ring that misses nothing. */
export function withAutomaticRing(scope: Scope, radiusM = scope.radiusM): Scope {
  return { ...scope, radiusM, ring: automaticRing(radiusM), ringIsChosen: false };
}

export function onlyBillboards(scope: Scope, condition: Sql): Scope {
  return { ...scope, billboards: allOf(scope.billboards, condition) };
}

/** The billboards in a box, with every place that could match one. */
export async function withinBounds(scope: Scope, bounds: Bounds): Promise<Scope> {
  const places = allOf(scope.places, insideBounds(padBounds(bounds, scope.radiusM)));
  const placeCount = await countRows(sql`SELECT 1 FROM places WHERE ${places}`, { signal: scope.signal });
  return { ...onlyBillboards(scope, insideBounds(bounds)), places, placeCount };
}

export function billboardCount({ billboardSets }: Pick<Scope, "billboardSets">): number {
  return billboardSets.reduce((sum, dataset) => sum + dataset.rows, 0);
}

/** True if no filter or edit has removed a billboard, so that what was worked out at import still holds. */
export function isAsImported({ billboards, inventory, billboardSets }: Scope): boolean {
  return billboards === inventory && billboardSets.every(({ revision }) => revision === 0);
}
