import type { ExcludedBillboard } from "@/lib/coverage";
import { boundsOfPoint, type LatLon } from "@/lib/geo/bounds";
import type { Site } from "@/lib/map-data";
import { type Billboard, billboardRef } from "@/lib/search-result";
import { insideBounds } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { allOf, param, sql } from "../clickhouse/sql";
import { excludedQuery } from "../coverage/excluded-billboards";
import { billboardColumns, describeBillboards } from "../search/describe-billboards";
import { orderByNearest, positionColumns } from "../search/order-by-nearest";
import { measurable } from "../search/query-ranking";
import { type Scope, withinBounds } from "../search/scope";
import { NO_SORT_KEY } from "../search/sort-key";

const MAX_LISTED = 1000;

/** Every billboard on one coordinate, in full, whether it matches or not. */
export async function siteAt(scope: Scope, at: LatLon): Promise<Site> {
  const point = boundsOfPoint(at);
  const here = measurable(await withinBounds(scope, point));
  const first = sql`ORDER BY version, key LIMIT ${param("UInt32", MAX_LISTED)}`;
  const [rows, ranked] = await Promise.all([
    select<Billboard & { extra: Record<string, string>; count: number }>(
      sql`SELECT ${billboardColumns(scope)}, extra, count() OVER () AS count FROM billboards WHERE ${allOf(scope.inventory, insideBounds(point))} ${first}`,
      { signal: scope.signal },
    ),
    orderByNearest(
      here,
      sql`SELECT ${positionColumns(here)}, ${NO_SORT_KEY} FROM billboards WHERE ${here.billboards} ${first}`,
      { offset: 0, limit: MAX_LISTED },
    ),
  ]);
  const matched = new Map((await describeBillboards(here, ranked)).map((match) => [billboardRef(match), match]));
  const exclusionQuery = await excludedQuery(
    { ...scope, exclusions: await Promise.all(scope.exclusions.map((exclusion) => withinBounds(exclusion, point))) },
    insideBounds(point),
  );
  const excluded = exclusionQuery ? await select<ExcludedBillboard>(exclusionQuery, { signal: scope.signal }) : [];
  return {
    count: rows[0]?.count ?? 0,
    billboards: rows.map(({ count: _count, extra, ...billboard }) => ({
      ...billboard,
      extra: Object.entries(extra),
      excludedBy: excluded.find((other) => billboardRef(other) === billboardRef(billboard)) ?? null,
      nearest: matched.get(billboardRef(billboard)) ?? null,
    })),
  };
}
