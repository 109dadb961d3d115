import { Redis } from "ioredis";
import { findProgram, freePort, memoryMb, startProcess } from "../processes";
import { GROUP_SIZES, probesFromBillboards } from "../scenarios";
import { allPoints, type Contender, inSlices, type LonLat, RIVAL_CAP_MS, SPHERE_TOLERANCE } from "./contender";

/** Counts which of a range of billboards have any place in range, without leaving the server. */
const PROBE_SCRIPT = `
  local found = 0
  for _, at in ipairs(redis.call('GEOPOS', KEYS[1], unpack(redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[2])))) do
    found = found + #redis.call('GEOSEARCH', KEYS[2], 'FROMLONLAT', at[1], at[2], 'BYRADIUS', ARGV[3], 'm', 'COUNT', 1, 'ANY')
  end
  return found`;

export async function startRedis(): Promise<Contender | string> {
  const program = findProgram("redis-server");
  if (!program) return "not installed (Debian: redis-server)";
  const port = await freePort();
  const options = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--busy-reply-threshold", "600000"];
  const server = startProcess(program, options);
  const client = new Redis(port, "127.0.0.1").on("error", () => undefined);
  // Members are the points' numbers.
  const load = (key: string, points: LonLat[]): Promise<void> =>
    inSlices(points, 5000, (slice, start) =>
      client.geoadd(key, ...slice.flatMap((point, index) => [...point, start + index])),
    );
  const billboards = await allPoints();
  await load("billboards", billboards);
  const groups = new Map<number, LonLat[]>();
  for (const group of GROUP_SIZES) groups.set(group, await allPoints(group));
  for (const [group, points] of groups) await load(`places:${group}`, points);
  return {
    version: `Redis ${/redis_version:(\S+)/.exec(await client.info("server"))?.[1]}`,
    capMs: RIVAL_CAP_MS,
    tolerance: SPHERE_TOLERANCE,
    async count(scenario, signal) {
      const { places, radiusM } = scenario;
      let matched = 0;
      if (probesFromBillboards(scenario)) {
        await inSlices(
          billboards,
          2000,
          async (slice, start) => {
            const found = await client.eval(
              PROBE_SCRIPT,
              2,
              "billboards",
              `places:${places}`,
              start,
              start + slice.length - 1,
              radiusM,
            );
            matched += Number(found);
          },
          signal,
        );
        return matched;
      }
      const seen = new Uint8Array(billboards.length);
      await inSlices(
        groups.get(places) ?? [],
        50,
        async (slice) => {
          const replies = await client
            .pipeline(
              slice.map(([lon, lat]) => ["geosearch", "billboards", "FROMLONLAT", lon, lat, "BYRADIUS", radiusM, "m"]),
            )
            .exec();
          for (const [, ids] of replies ?? []) {
            for (const id of ids as string[]) {
              matched += 1 - (seen[Number(id)] ?? 0);
              seen[Number(id)] = 1;
            }
          }
        },
        signal,
      );
      return matched;
    },
    countNearby: async (at, radiusM) =>
      (await client.geosearch("billboards", "FROMLONLAT", ...at, "BYRADIUS", radiusM, "m", "ASC")).length,
    memoryMb: async () => memoryMb(server.child.pid),
  };
}
