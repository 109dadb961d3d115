import { MAX_RADIUS_M, type SearchRequest } from "@/lib/search-request";
import { nearestBuilds } from "@/server/search/nearest-store";
import { queryRanking } from "@/server/search/query-ranking";
import { queryTotals } from "@/server/search/query-totals";
import { resolveScope } from "@/server/search/resolve-scope";
import { search } from "@/server/search/search";
import { TENTH } from "./prepare-data";
import { buildRequest, GROUP_SIZES, type Scenario } from "./scenarios";
import { forgetEverything, median, timed, uncached } from "./timing";
import { watchQueries } from "./watch-queries";

export interface TimedScenario extends Scenario {
  ms: number;
}

export interface SliderResults {
  /** The list after a step of radius or of weight: the median of five steps, by group and radius. */
  listSteps: TimedScenario[];
  /** Whole first answers from 50 m to 50 miles. */
  sweep: TimedScenario[];
  drag: { buildMs: number; medianMs: number; worstMs: number };
  /** Queries that ClickHouse ran for totals after a change of weights. */
  queriesAfterWeights: number;
}

const RADII_M = [50, 200, 500, 1000, 2000, 5000, 20_000, MAX_RADIUS_M];

const list = async (request: SearchRequest): Promise<unknown> => queryRanking(await resolveScope(request), request);
const totals = async (request: SearchRequest): Promise<unknown> => queryTotals(await resolveScope(request));

export async function measureSliders(): Promise<SliderResults> {
  const listSteps: TimedScenario[] = [];
  const sweep: TimedScenario[] = [];
  for (const scenario of GROUP_SIZES.flatMap((places) => RADII_M.map((radiusM) => ({ places, radiusM })))) {
    const firsts = [];
    for (let run = 0; run < 3; run++) {
      await forgetEverything();
      firsts.push((await timed(() => search(buildRequest(scenario)))).ms);
    }
    sweep.push({ ...scenario, ms: median(firsts) });
    const steps = [];
    for (let step = 1; step <= 5; step++) {
      const nudged = scenario.radiusM * (1 + (scenario.radiusM > 1000 ? -0.01 : 0.01) * step);
      steps.push(
        (
          await timed(() =>
            list(buildRequest(scenario, step % 2 ? { radiusM: nudged } : { reachWeight: 0.5 + step / 20 })),
          )
        ).ms,
      );
    }
    listSteps.push({ ...scenario, ms: median(steps) });
  }
  return { listSteps, sweep, drag: await measureDrag(), queriesAfterWeights: await countQueriesAfterWeights() };
}

/** Starblobs' radius, to and fro between 200 m and 20 km, never the same twice. */
async function measureDrag(): Promise<SliderResults["drag"]> {
  await forgetEverything();
  const at = (step: number): SearchRequest =>
    buildRequest({ places: 35000, radiusM: 2000 * 10 ** Math.sin(step / 3) + step });
  const build = await timed(async () => {
    for (let step = 0; step < 3; step++) await totals(at(step));
    await nearestBuilds();
  });
  const times = [];
  for (let step = 3; step < 43; step++) times.push((await timed(() => totals(at(step)))).ms);
  return { buildMs: build.ms, medianMs: median(times), worstMs: Math.max(...times) };
}

async function countQueriesAfterWeights(): Promise<number> {
  await forgetEverything();
  const scenario: Scenario = { places: 35000, radiusM: 1000 };
  await search(buildRequest(scenario));
  const scope = await resolveScope(buildRequest(scenario, { reachWeight: 0.9 }));
  return (await watchQueries(() => queryTotals(scope))).length;
}

export type Growth = Record<"tenth" | "full", { ms: number; memoryMb: number }>;

/** Starblobs at 1 km, on 300,000 billboards and on 3 million. Memory is the sum of its queries' peaks. */
export async function measureGrowth(): Promise<Growth> {
  const measure = async (more: Partial<SearchRequest>): Promise<Growth["full"]> => {
    const answer = (): Promise<unknown> => search(buildRequest({ places: 35000, radiusM: 1000 }, more));
    const { ms } = await uncached(answer);
    await forgetEverything();
    return { ms, memoryMb: (await watchQueries(answer)).reduce((sum, { memoryMb }) => sum + memoryMb, 0) };
  };
  return { tenth: await measure({ billboards: [TENTH] }), full: await measure({}) };
}
