import { countRows } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { matches } from "@/server/search/matches";
import { resolveScope } from "@/server/search/resolve-scope";
import { onlyBillboards } from "@/server/search/scope";
import { search } from "@/server/search/search";
import { bruteForceSample, startPublished } from "./contenders/clickhouse";
import type { Contender, StartContender } from "./contenders/contender";
import { startMongodb } from "./contenders/mongodb";
import { startPostgis } from "./contenders/postgis";
import { startRedis } from "./contenders/redis";
import { STRIPPED } from "./prepare-data";
import { buildRequest, type Scenario } from "./scenarios";
import { CAP_MS, repeated, say, timed, uncached } from "./timing";

export const CONTENDERS = {
  "Published query": startPublished,
  PostGIS: startPostgis,
  Redis: startRedis,
  MongoDB: startMongodb,
} satisfies Record<string, StartContender>;
export type ContenderName = keyof typeof CONTENDERS;

export interface ScenarioResult extends Scenario {
  matched: number;
  oursMs: number;
  /** On the inventory without reach and cost. */
  tiedMs: number;
  /** Scaled up from a sample. */
  bruteForceMs: number;
  others: Partial<Record<ContenderName, { ms: number; stopped: boolean }>>;
}

export interface Comparison {
  scenarios: ScenarioResult[];
  contenders: Partial<Record<ContenderName, { version: string; memoryMb: number } | string>>;
}

/** Our whole answer beside each contender's count. Any disagreement ends the run. */
export async function compare(scenarios: Scenario[], names: ContenderName[]): Promise<Comparison> {
  const results: ScenarioResult[] = [];
  for (const scenario of scenarios) results.push(await measureOurs(scenario));
  const contenders: Comparison["contenders"] = {};
  for (const name of names) {
    say(`Loading ${name}…`);
    const contender = await CONTENDERS[name]();
    if (typeof contender === "string") {
      contenders[name] = contender;
      continue;
    }
    try {
      for (const result of results) {
        result.others[name] = await measureOther(contender, result);
        say(`${name}, ${result.places} places at ${result.radiusM} m: ${JSON.stringify(result.others[name])}`);
      }
      contenders[name] = { version: contender.version, memoryMb: await contender.memoryMb() };
    } finally {
      await contender.stop();
    }
  }
  return { scenarios: results, contenders };
}

async function measureOurs(scenario: Scenario): Promise<ScenarioResult> {
  const ours = await uncached(() => search(buildRequest(scenario)));
  const tied = await uncached(() => search(buildRequest(scenario, { billboards: [STRIPPED] })));
  const brute = await timed(() => bruteForceSample(scenario));
  const sampled = await countRows(
    matches(onlyBillboards(await resolveScope(buildRequest(scenario)), brute.value.sample), sql`1`),
  );
  if (sampled !== brute.value.matched)
    throw new Error(`Brute force found ${brute.value.matched} of the sample, and Nearboard ${sampled}.`);
  say(`Nearboard, ${scenario.places} places at ${scenario.radiusM} m: ${Math.round(ours.ms)} ms`);
  return {
    ...scenario,
    matched: ours.value.matched,
    oursMs: ours.ms,
    tiedMs: tied.ms,
    bruteForceMs: brute.ms * brute.value.oneIn,
    others: {},
  };
}

async function measureOther(contender: Contender, scenario: Scenario): Promise<{ ms: number; stopped: boolean }> {
  const { ms, value } = await repeated(async () => {
    const signal = AbortSignal.timeout(CAP_MS);
    return contender.count(scenario, signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
  });
  if (value === undefined || ms > CAP_MS) return { ms: CAP_MS, stopped: true };
  const oursAt = async (stretch: number): Promise<number> =>
    countRows(
      matches(
        await resolveScope(buildRequest({ places: scenario.places, radiusM: scenario.radiusM * stretch })),
        sql`1`,
      ),
    );
  const [least, most] = [await oursAt(1 - contender.tolerance), await oursAt(1 + contender.tolerance)];
  if (value < least || value > most)
    throw new Error(`${contender.version} counted ${value}, outside ${least} to ${most}.`);
  return { ms, stopped: false };
}
