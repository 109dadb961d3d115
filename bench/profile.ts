import { countRows, selectFresh } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { readCatalogue } from "@/server/datasets/catalogue";
import { coveredPlaces } from "@/server/search/covered-places";
import { matches } from "@/server/search/matches";
import { queryRanking } from "@/server/search/query-ranking";
import { reachableCells } from "@/server/search/reachable-cells";
import { resolveScope } from "@/server/search/resolve-scope";
import { search } from "@/server/search/search";
import { enginePid, processorMs } from "./processes";
import { buildRequest, SCENARIOS, type Scenario } from "./scenarios";
import { forgetEverything, median, timed } from "./timing";

export const STAGES = [
  "Whole answer",
  "Counting matches",
  "Rings against spheres",
  "Places covered",
  "Top 100",
] as const;

export interface Profile {
  /** ClickHouse's processor time for each stage, run by itself. */
  scenarios: (Scenario & Record<(typeof STAGES)[number], number>)[];
  /** What every answer waits for, however little it reads. */
  emptyQueryMs: number;
  catalogueMs: number;
}

const RUNS = 5;

/** Where a first answer's time goes. */
export async function measureProfile(): Promise<Profile> {
  const scenarios = [];
  for (const scenario of SCENARIOS) {
    const request = buildRequest(scenario);
    const scope = await resolveScope(request);
    scenarios.push({
      ...scenario,
      "Whole answer": await engineMs(() => search(request)),
      "Counting matches": await engineMs(() => countRows(matches(scope, sql`1`))),
      "Rings against spheres": await engineMs(() => countRows(reachableCells(scope))),
      "Places covered": await engineMs(() => countRows(coveredPlaces(scope))),
      "Top 100": await engineMs(() => queryRanking(scope, request)),
    });
  }
  return {
    scenarios,
    emptyQueryMs: await waitMs(() => selectFresh(sql`SELECT 1`)),
    catalogueMs: await waitMs(readCatalogue),
  };
}

async function engineMs(work: () => Promise<unknown>): Promise<number> {
  const before = processorMs(enginePid());
  for (let run = 0; run < RUNS; run++) await forgetEverything().then(work);
  return (processorMs(enginePid()) - before) / RUNS;
}

async function waitMs(work: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let run = 0; run < 50; run++) times.push((await timed(work)).ms);
  return median(times);
}
