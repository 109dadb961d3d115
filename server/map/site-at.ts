import { boundsOfPoint, type LatLon } from "@/lib/geo/bounds";
import { type Billboard, nearestPlaceSchema } from "@/lib/search-result";
import type { Site } from "@/lib/site";
import type { WeighedQuestion } from "@/lib/why";
import { insideBounds } from "../clickhouse/columns";
import { select } from "../clickhouse/select";
import { allOf, param, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import {
  billboardColumns,
  buildSortKey,
  describePage,
  findRanks,
  inventoryCondition,
  markOtherOffers,
  type Scope,
  toRowKey,
} from "../search";
import { findBrokenRules } from "../why/find-broken-rules";

const MAX_LISTED = 1000;

type Listed = Billboard & { version: number; extra: Record<string, string>; passes: number; count: number };

/** Every billboard on one coordinate, in full: the matches by rank, and then those that are left out. */
export async function siteAt(scope: Scope, question: WeighedQuestion, at: LatLon, signal?: AbortSignal): Promise<Site> {
  // They are all as far from every place, so distance decides nothing.
  const order = buildSortKey(question, scope.ranges).order(sql`0.0`, sql`lat`);
  const rows = await select<Listed>(
    sql`
      SELECT ${billboardColumns(scope)}, version, extra, ${allOf(...scope.conditions.map(conditionSql))} AS passes, count() OVER () AS count
      FROM billboards WHERE ${allOf(inventoryCondition(scope), insideBounds(boundsOfPoint(at)))}
      ORDER BY passes DESC, ${order} LIMIT ${param("UInt32", MAX_LISTED)}`,
    { signal },
  );
  const broken = await findBrokenRules(scope, question, rows, signal);
  const matches = rows.filter((_, index) => broken[index]?.length === 0);
  const ranked = await findRanks(scope, question, matches, { signal });
  const [described] = await describePage(scope, ranked.slice(0, 1), signal);
  const ranks = new Map(ranked.map((row) => [toRowKey(row), row.rank]));
  return {
    count: rows[0]?.count ?? 0,
    billboards: (await markOtherOffers(scope, rows, signal)).map(
      ({ count: _count, passes: _passes, version, extra, ...billboard }, index) => {
        const rank = ranks.get(toRowKey({ version, key: billboard.key }));
        const nearest = rank && described ? nearestPlaceSchema.parse(described) : null;
        return { ...billboard, extra: Object.entries(extra), rank, nearest, broken: broken[index] ?? [] };
      },
    ),
  };
}
