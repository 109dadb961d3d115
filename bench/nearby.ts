import { nearbyRequestSchema } from "@/lib/nearby";
import { forgetAnswers } from "@/server/clickhouse/cached-query";
import { float } from "@/server/clickhouse/columns";
import { streamRows } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { selectRows } from "@/server/datasets/select-rows";
import { generate } from "@/server/demo/create-demo";
import { insertDemoBillboards } from "@/server/demo/insert-demo-billboards";
import { nearby } from "@/server/nearby/nearby";
import { plainQuery } from "./contenders/clickhouse";
import type { LonLat } from "./contenders/contender";
import { openPostgis } from "./contenders/postgis";
import { openRedis } from "./contenders/redis";
import { median, quantile, timed } from "./timing";
import { watchQueries } from "./watch-queries";

const NAME = "two million";
const ROWS = 2_000_000;
const RADIUS_M = 300;
const CLIENTS = 1000;

export interface NearbyResults {
  rows: { name: string; aloneMs: number; p50Ms: number; p99Ms: number; answered: number }[];
  scanMs: number;
  /** The median share of the table that a query reads. */
  shareRead: number;
}

/** The count within 300 m and the nearest 100, at points where billboards are. */
export async function measureNearby(): Promise<NearbyResults> {
  if (!(await readCatalogue()).some(({ name }) => name === NAME))
    await generate("billboards", ROWS, insertDemoBillboards, () => undefined, NAME);
  const stored = selectRows([findDataset(await readCatalogue(), "billboards", NAME)]);
  const batches = [];
  for await (const batch of streamRows<LonLat>(sql`SELECT lon, lat FROM billboards WHERE ${stored} ORDER BY h3_10`))
    batches.push(batch);
  const points = batches.flat();
  const probes = points.filter((_, index) => index % (ROWS / CLIENTS) === 0);
  const few = probes.filter((_, index) => index % 25 === 0);

  const ours = async ([lon, lat]: LonLat): Promise<number> =>
    (await nearby(nearbyRequestSchema.parse({ kind: "billboards", name: NAME, at: { lat, lon }, radiusM: RADIUS_M })))
      .matched;
  const truth = await Promise.all(few.map(ours));
  const measure = async (
    name: string,
    ask: (at: LonLat) => Promise<number>,
  ): Promise<NearbyResults["rows"][number]> => {
    forgetAnswers();
    const alone = [];
    for (const probe of few) alone.push(await timed(() => ask(probe)));
    const [found, expected] = [
      alone.reduce((sum, { value }) => sum + value, 0),
      truth.reduce((sum, count) => sum + count),
    ];
    if (Math.abs(found / expected - 1) > 0.02) throw new Error(`${name} found ${found}, and Nearboard ${expected}.`);
    forgetAnswers();
    const began = performance.now();
    const together = await Promise.allSettled(probes.map((probe) => ask(probe).then(() => performance.now() - began)));
    const times = together.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
    return {
      name,
      aloneMs: median(alone.map(({ ms }) => ms)),
      p50Ms: median(times),
      p99Ms: quantile(times, 0.99),
      answered: times.length / CLIENTS,
    };
  };

  const rows = [await measure("Nearboard", ours)];
  const [scans, shares] = [[] as number[], [] as number[]];
  for (const [lon, lat] of few) {
    const scan = sql`
      SELECT id, geoDistance(lon, lat, ${float(lon)}, ${float(lat)}) AS metres, count() OVER () FROM billboards
      WHERE ${stored} AND metres <= ${float(RADIUS_M)} ORDER BY metres LIMIT 100`;
    scans.push((await timed(() => plainQuery(scan))).ms);
    forgetAnswers();
    shares.push(Math.max(...(await watchQueries(() => ours([lon, lat]))).map(({ rowsRead }) => rowsRead)) / ROWS);
  }

  const postgis = await openPostgis();
  if (typeof postgis !== "string") {
    await postgis.load("points", points);
    const text =
      "SELECT id, count(*) OVER () AS matched FROM points, geography(ST_Point($1, $2)) AS probe WHERE ST_DWithin(at, probe, $3, false) ORDER BY at <-> probe LIMIT 100";
    rows.push(
      await measure("PostGIS", async (at) =>
        Number((await postgis.pool.query({ name: "nearby", text, values: [...at, RADIUS_M] })).rows[0]?.matched ?? 0),
      ).finally(postgis.stop),
    );
  }
  const redis = await openRedis();
  if (typeof redis !== "string") {
    await redis.load("points", points);
    rows.push(
      await measure(
        "Redis",
        async (at) =>
          (await redis.client.geosearch("points", "FROMLONLAT", ...at, "BYRADIUS", RADIUS_M, "m", "ASC")).length,
      ).finally(redis.stop),
    );
  }
  return { rows, scanMs: median(scans), shareRead: median(shares) };
}
