import { type Sql, sql } from "../clickhouse/sql";
import { NEAREST } from "./geometry-sql";
import { spreadKm2 } from "./matches";
import { fitsNearestStore, readyNearest, rowsInRange } from "./nearest-store";
import { nearestPairs } from "./pairs";
import { measurable } from "./query-ranking";
import type { Scope } from "./scope";

/** Up to this spread, measuring every pair in range is quicker than building a nearest table. */
const FEW_PAIRS_KM2 = 50_000;

/** A query for `version`, `key` and `nearest` of every match. */
export async function allNearest(chosen: Scope, areFew: boolean): Promise<Sql> {
  const scope = measurable(chosen);
  if (areFew || spreadKm2(scope) <= FEW_PAIRS_KM2 || !fitsNearestStore(scope, "billboards")) {
    return sql`${nearestPairs(scope, sql`version, key, ${NEAREST} AS nearest`)} GROUP BY version, key`;
  }
  return rowsInRange(await readyNearest(scope, "billboards"), scope.radiusM, sql`version, key, nearest`);
}
