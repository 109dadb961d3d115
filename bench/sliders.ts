import { MAX_RADIUS_M, type SearchRequest } from "@/lib/search-request";
import { queryRanking, resolveScope, search } from "@/server/search";
import { timeRankedScan } from "./contenders/clickhouse";
import { buildRequest, GROUP_SIZES, type Scenario } from "./scenarios";
import { median } from "./statistics";
import { forgetEverything, timed } from "./timing";

export interface SliderResults {
  /** The median of a reading beside each scenario. */
  scanMs: number;
  /** Whole first answers from 50 m to 50 miles, each run once. */
  firstAnswers: (Scenario & { ms: number })[];
  /** The list after that answer: the median of three steps of each slider. */
  steps: (Scenario & { slider: string; ms: number })[];
}

const RADII_M = [50, 200, 500, 1000, 2000, 5000, 20_000, MAX_RADIUS_M];

const SLIDERS: Record<string, (step: number, radiusM: number) => Partial<SearchRequest>> = {
  radius: (step, radiusM) => ({ radiusM: radiusM * (1 + (radiusM > 1000 ? -0.05 : 0.05) * step) }),
  reach: (step) => ({ reachWeight: 0.5 + 0.15 * step }),
  cost: (step) => ({ costWeight: 0.5 + 0.15 * step }),
  closeness: (step) => ({ closenessWeight: 0.25 * step }),
};

export async function measureSliders(): Promise<SliderResults> {
  // A new engine loads its datasets on first use.
  await search(buildRequest({ places: 640, radiusM: 1000 }));
  const scans = [];
  const [firstAnswers, steps]: [SliderResults["firstAnswers"], SliderResults["steps"]] = [[], []];
  for (const scenario of GROUP_SIZES.flatMap((places) => RADII_M.map((radiusM) => ({ places, radiusM })))) {
    scans.push(await timeRankedScan());
    await forgetEverything();
    firstAnswers.push({ ...scenario, ms: (await timed(() => search(buildRequest(scenario)))).ms });
    for (const [slider, move] of Object.entries(SLIDERS)) {
      const times = [];
      for (const step of [1, 2, 3]) {
        const request = buildRequest(scenario, move(step, scenario.radiusM));
        times.push((await timed(async () => queryRanking(await resolveScope(request), request))).ms);
      }
      steps.push({ ...scenario, slider, ms: median(times) });
    }
  }
  return { scanMs: median(scans), firstAnswers, steps };
}
