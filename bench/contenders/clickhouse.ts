import { type ClickHouseClient, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { smallestSafeK } from "@/lib/geo/ring";
import { float } from "@/server/clickhouse/columns";
import { joinEngine } from "@/server/clickhouse/engine/join-engine";
import { param, render, type Sql, sql } from "@/server/clickhouse/sql";
import { placeCondition } from "@/server/conditions/circles-sql";
import { dataFolder } from "@/server/folders";
import {
  billboardCondition,
  circleColumns,
  IN_CIRCLE,
  inventoryCondition,
  resolveScope,
  type Scope,
} from "@/server/search";
import { enginePid, memoryMb } from "../processes";
import { buildRequest } from "../scenarios";
import { timed } from "../timing";
import type { Contender } from "./contender";

/** The target is a mean over every scenario, so this one is given the time to finish. */
const CAP_MS = 45_000;

let plain: ClickHouseClient | undefined;

/** With ClickHouse's own settings, and none of Nearboard's. */
export async function plainQuery<Row>(query: Sql, signal?: AbortSignal): Promise<Row[]> {
  plain ??= createClient({
    url: await joinEngine(dataFolder()),
    request_timeout: 2 * CAP_MS,
    log: { level: ClickHouseLogLevel.OFF },
  });
  const clickhouse_settings = { readonly: "2", cancel_http_readonly_queries_on_client_close: 1 } as const;
  return (
    await plain.query({ ...render(query), format: "JSONEachRow", abort_signal: signal, clickhouse_settings })
  ).json<Row>();
}

/** The query of Amaan Shaikh's talk "Billboards near a coffee shop", with the ring expanded for an equality join. */
export async function startPublished(): Promise<Contender> {
  const [row] = await plainQuery<{ version: string }>(sql`SELECT version() AS version`);
  return {
    version: `ClickHouse ${row?.version}`,
    capMs: CAP_MS,
    tolerance: 0.0002,
    async count(scenario, signal) {
      const scope = await resolveScope(buildRequest(scenario));
      const [billboards, places, radiusM] = [
        inventoryCondition(scope),
        placeCondition(scope.circles),
        scenario.radiusM,
      ];
      const [counted] = await plainQuery<{ matched: number }>(
        sql`
          SELECT uniqExact(key) AS matched
          FROM (SELECT key, lon, lat, h3_5 AS cell FROM billboards WHERE ${billboards}) AS b
          JOIN (SELECT lon, lat, arrayJoin(h3kRing(h3_5, ${param("UInt16", smallestSafeK(5, radiusM))})) AS cell FROM places WHERE ${places}) AS p USING (cell)
          WHERE geoDistance(b.lon, b.lat, p.lon, p.lat) <= ${float(radiusM)}
          SETTINGS query_plan_join_swap_table = 0`,
        signal,
      );
      return counted?.matched ?? 0;
    },
    memoryMb: async () => memoryMb(enginePid()),
  };
}

/** One scan for the best 100 of all billboards by score. */
export async function timeRankedScan(): Promise<number> {
  const billboards = inventoryCondition(await resolveScope(buildRequest({ places: 640, radiusM: 1000 })));
  const scan = sql`SELECT key FROM billboards WHERE ${billboards} ORDER BY round(0.5 * log(reach) - 0.5 * log(cost), 9) DESC LIMIT 100`;
  return (await timed(() => plainQuery(scan))).ms;
}

/** Counts the matches by measuring every pair. */
export async function countByBruteForce(scope: Scope): Promise<number> {
  const [row] = await plainQuery<{ matched: number }>(sql`
    SELECT uniqExact(key) AS matched
    FROM (SELECT key, x, y, z FROM billboards WHERE ${await billboardCondition(scope)}) AS b
    CROSS JOIN (SELECT ${circleColumns(scope.circles)} FROM places WHERE ${placeCondition(scope.circles)}) AS p
    WHERE ${IN_CIRCLE}`);
  return row?.matched ?? 0;
}
