import { MongoClient } from "mongodb";
import { findProgram, freePort, makeScratchFolder, memoryMb, startProcess } from "../processes";
import { GROUP_SIZES } from "../scenarios";
import { allPoints, type Contender, inSlices, type LonLat, RIVAL_CAP_MS, SPHERE_TOLERANCE } from "./contender";

const EARTH_RADIUS_M = 6_371_008.8;

export async function startMongodb(): Promise<Contender | string> {
  const program = findProgram("mongod");
  if (!program)
    return process.arch === "arm64" ? "conda-forge has no Arm build" : "not installed (conda-forge: mongodb)";
  const folder = makeScratchFolder();
  const port = await freePort();
  const server = startProcess(program, [
    "--bind_ip",
    "127.0.0.1",
    "--port",
    String(port),
    "--dbpath",
    folder,
    "--nounixsocket",
    "--wiredTigerCacheSizeGB",
    "4",
  ]);
  const client = await MongoClient.connect(`mongodb://127.0.0.1:${port}`);
  const billboards = client.db("bench").collection<{ _id: number; at: LonLat }>("billboards");
  const points = await allPoints();
  await inSlices(points, 50_000, (slice, start) =>
    billboards.insertMany(
      slice.map((at, index) => ({ _id: start + index, at })),
      { ordered: false },
    ),
  );
  await billboards.createIndex({ at: "2dsphere" });
  // Left to the background, the checkpoint would slow whoever is timed then.
  await client.db().admin().command({ fsync: 1 });
  const groups = new Map<number, LonLat[]>();
  for (const group of GROUP_SIZES) groups.set(group, await allPoints(group));
  return {
    version: `MongoDB ${(await client.db().admin().buildInfo()).version}`,
    capMs: RIVAL_CAP_MS,
    tolerance: SPHERE_TOLERANCE,
    // It has no spatial join. Neighbouring places are batched, so the server drops most repeats itself.
    async count({ places, radiusM }, signal) {
      const seen = new Uint8Array(points.length);
      await inSlices(
        groups.get(places) ?? [],
        50,
        async (slice) => {
          const $or = slice.map((centre) => ({
            at: { $geoWithin: { $centerSphere: [centre, radiusM / EARTH_RADIUS_M] } },
          }));
          const [found] = await billboards
            .aggregate<{ ids: number[] }>([{ $match: { $or } }, { $group: { _id: null, ids: { $push: "$_id" } } }], {
              maxTimeMS: RIVAL_CAP_MS,
            })
            .toArray();
          for (const id of found?.ids ?? []) seen[id] = 1;
        },
        signal,
      );
      return seen.reduce((sum, isSeen) => sum + isSeen, 0);
    },
    memoryMb: async () => memoryMb(server.child.pid),
  };
}
