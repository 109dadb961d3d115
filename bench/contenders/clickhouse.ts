import { type ClickHouseClient, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { smallestSafeK } from "@/lib/geo/ring";
import { float } from "@/server/clickhouse/columns";
import { joinEngine } from "@/server/clickhouse/engine/join-engine";
import { param, render, type Sql, sql } from "@/server/clickhouse/sql";
import { dataFolder } from "@/server/folders";
import { PLACE_POSITION, withinRadius } from "@/server/search/geometry-sql";
import { resolveScope } from "@/server/search/resolve-scope";
import { enginePid, memoryMb } from "../processes";
import { buildRequest, type Scenario } from "../scenarios";
import { CAP_MS, repeated } from "../timing";
import type { Contender } from "./contender";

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
    tolerance: 0.0002,
    async count(scenario, signal) {
      const { billboards, places, radiusM } = await resolveScope(buildRequest(scenario));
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
    stop: async () => undefined,
  };
}

/** One scan for the best 100 of all billboards by score. */
export async function floorMs(): Promise<number> {
  const { billboards } = await resolveScope(buildRequest({ places: 640, radiusM: 1000 }));
  const scan = sql`SELECT key FROM billboards WHERE ${billboards} ORDER BY round(0.5 * log(reach) - 0.5 * log(cost), 9) DESC LIMIT 100`;
  return (await repeated(() => plainQuery(scan))).ms;
}

/** Every pair, for one billboard in `oneIn`: about 100 million pairs. */
export async function bruteForceSample(scenario: Scenario): Promise<{ sample: Sql; oneIn: number; matched: number }> {
  const { billboards, places, radiusM } = await resolveScope(buildRequest(scenario));
  const oneIn = Math.ceil((3e6 * scenario.places) / 1e8);
  const sample = sql`key % ${param("UInt32", oneIn)} = 0`;
  const [row] = await plainQuery<{ matched: number }>(sql`
    SELECT uniqExact(key) AS matched
    FROM (SELECT key, x, y, z FROM billboards WHERE ${billboards} AND ${sample}) AS b
    CROSS JOIN (SELECT ${PLACE_POSITION} FROM places WHERE ${places}) AS p
    WHERE ${withinRadius(radiusM)}`);
  return { sample, oneIn, matched: row?.matched ?? 0 };
}
