import { DEMO_NAME } from "@/lib/dataset";
import { nearbyRequestSchema } from "@/lib/nearby";
import { nearby } from "@/server/nearby/nearby";
import { allPoints, type LonLat } from "./contenders/contender";
import { type ContenderName, loadContender } from "./contenders/load-contender";
import { median, quantile, sum } from "./statistics";
import { forgetEverything, timed, timeEmptyQuery } from "./timing";

const RADIUS_M = 300;
const CLIENTS = 1000;

type CountNearby = (at: LonLat, radiusM: number) => Promise<number>;

export interface NearbyRun {
  aloneMs: number;
  p50Ms: number;
  p99Ms: number;
  answered: number;
}

export interface NearbyResults {
  /** Read between our lone probes. */
  emptyQueryMs: number;
  ours: NearbyRun;
  PostGIS: NearbyRun | undefined;
  Redis: NearbyRun | undefined;
}

const countOurs: CountNearby = async ([lon, lat], radiusM) =>
  (await nearby(nearbyRequestSchema.parse({ kind: "billboards", name: DEMO_NAME, at: { lat, lon }, radiusM }))).matched;

/** The count within 300 m and the nearest 100, at 1,000 different points where billboards are. */
export async function measureNearby(): Promise<NearbyResults> {
  const points = await allPoints();
  const probes = points.filter((_, index) => index % (points.length / CLIENTS) === 0);
  const few = probes.filter((_, index) => index % 10 === 0);
  const expected = sum(await Promise.all(few.map((probe) => countOurs(probe, RADIUS_M))));

  const empty: number[] = [];
  const measure = async (name: string, count: CountNearby): Promise<NearbyRun> => {
    const alone = [];
    let found = 0;
    for (const probe of few) {
      await forgetEverything();
      const { ms, value } = await timed(() => count(probe, RADIUS_M));
      found += value;
      alone.push(ms);
      if (count === countOurs) empty.push(await timeEmptyQuery());
    }
    if (Math.abs(found / expected - 1) > 0.02) throw new Error(`${name} found ${found}, and Nearboard ${expected}.`);
    // The middle one of three crowds, since a pause to collect garbage can double a short one.
    const crowds = [];
    while (crowds.length < 3) {
      await forgetEverything();
      const began = performance.now();
      const settled = await Promise.allSettled(
        probes.map((probe) => count(probe, RADIUS_M).then(() => performance.now() - began)),
      );
      crowds.push(settled.flatMap((result) => (result.status === "fulfilled" ? result.value : [])));
    }
    return {
      aloneMs: median(alone),
      p50Ms: median(crowds.map(median)),
      p99Ms: median(crowds.map((times) => quantile(times, 0.99))),
      answered: Math.min(...crowds.map(({ length }) => length)) / CLIENTS,
    };
  };

  const measureRival = async (name: ContenderName): Promise<NearbyRun | undefined> => {
    const rival = await loadContender(name);
    return typeof rival === "object" && rival.countNearby ? measure(name, rival.countNearby) : undefined;
  };
  await Promise.all([loadContender("PostGIS"), loadContender("Redis")]);
  const ours = await measure("Nearboard", countOurs);
  return {
    emptyQueryMs: median(empty),
    ours,
    PostGIS: await measureRival("PostGIS"),
    Redis: await measureRival("Redis"),
  };
}
