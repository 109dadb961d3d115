import { queryRanking, queryTotals, resolveScope, type Strategy, search } from "@/server/search";
import { enginePid, processorMs } from "./processes";
import { buildRequest, SCENARIOS, type Scenario } from "./scenarios";
import { forgetEverything } from "./timing";

/** ClickHouse's processor time for each stage, run cold and by itself. */
export interface Profile extends Scenario {
  wholeMs: number;
  totalsMs: number;
  listMs: number;
  /** The one that answered for the list. */
  strategy: Strategy | undefined;
}

const RUNS = 3;

/** Where a first answer's time goes. */
export async function measureProfile(): Promise<Profile[]> {
  const profiles = [];
  for (const scenario of SCENARIOS) {
    const request = buildRequest(scenario);
    const scope = await resolveScope(request);
    // A new engine loads its datasets on first use.
    await search(request);
    const used: Strategy[] = [];
    profiles.push({
      ...scenario,
      wholeMs: await measureEngine(() => search(request)),
      totalsMs: await measureEngine(() => queryTotals(scope)),
      listMs: await measureEngine(() => queryRanking(scope, request, { onStrategy: (each) => used.push(each) })),
      strategy: used.at(-1),
    });
  }
  return profiles;
}

async function measureEngine(work: () => Promise<unknown>): Promise<number> {
  const before = processorMs(enginePid());
  for (let run = 0; run < RUNS; run++) await forgetEverything().then(work);
  return (processorMs(enginePid()) - before) / RUNS;
}
