import { boundsOfPoint, type LatLon } from "@/lib/geo/bounds";
import type { Site } from "@/lib/map-data";
import { type Billboard, type NearestPlace, nearestPlaceSchema } from "@/lib/search-result";
import { insideBounds } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { allOf, param, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import {
  billboardColumns,
  describedRows,
  inventoryCondition,
  markOtherOffers,
  onlyBillboards,
  type Scope,
  searchExclusion,
  wholeInventory,
  withinBounds,
} from "../search";

const MAX_LISTED = 1000;

type Listed = Billboard & { version: number; extra: Record<string, string>; passes: number; count: number };

/** Every billboard on one coordinate, in full, whether it matches or not. */
export async function siteAt(scope: Scope, at: LatLon, signal?: AbortSignal): Promise<Site> {
  const point = boundsOfPoint(at);
  const rows = await select<Listed>(
    sql`
      SELECT ${billboardColumns(scope)}, version, extra, ${allOf(...scope.conditions.map(conditionSql))} AS passes, count() OVER () AS count
      FROM billboards WHERE ${allOf(inventoryCondition(scope), insideBounds(point))}
      ORDER BY version, key LIMIT ${param("UInt32", MAX_LISTED)}`,
    { signal },
  );
  const [first] = rows;
  if (!first) return { count: 0, billboards: [] };

  // They are all as far from every place, so one is measured for all.
  const one = onlyBillboards(wholeInventory(scope), {
    kind: "rows",
    rows: [{ version: first.version, key: first.key }],
  });
  const findNearest = async (search: Scope): Promise<NearestPlace[]> => {
    const query = await describedRows(await withinBounds(search, point, signal));
    return (await select(query, { lane: "list", signal })).map((row) => nearestPlaceSchema.parse(row));
  };
  const [[nearest = null], ...excluders] = await Promise.all([
    findNearest(one),
    ...scope.exclusions.map((exclusion) => findNearest(searchExclusion(one, exclusion))),
  ]);
  const [excludedBy = null] = excluders.flat().sort((a, b) => a.distanceM - b.distanceM);
  return {
    count: first.count,
    billboards: (await markOtherOffers(scope, rows, signal)).map(
      ({ count: _count, version: _version, passes, extra, ...billboard }) => ({
        ...billboard,
        extra: Object.entries(extra),
        excludedBy,
        nearest: passes && !excludedBy ? nearest : null,
      }),
    ),
  };
}
