import { DEMO_SCALES } from "@/server/demo/demo-scales";
import { onlyBillboards, queryTotals, resolveScope, search } from "@/server/search";
import { countByBruteForce } from "./contenders/clickhouse";
import type { Contender } from "./contenders/contender";
import { type ContenderName, loadContender } from "./contenders/load-contender";
import { STRIPPED } from "./prepare-data";
import { say } from "./say";
import { buildRequest, describeScenario, SCENARIOS, type Scenario } from "./scenarios";
import type { Setup } from "./setup";
import { cold, repeated, timed } from "./timing";

const BRUTE_FORCE_PAIRS = 1e8;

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
  /** Text says why one has no figures. */
  contenders: Partial<Record<ContenderName, { version: string; memoryMb: number } | string>>;
}

/** Our whole answer beside each contender's count. One whose count differs from ours gets no figures. */
export async function measureComparison({ isQuick }: Setup): Promise<Comparison> {
  const scenarios: ScenarioResult[] = [];
  for (const scenario of SCENARIOS.slice(0, isQuick ? 5 : undefined)) scenarios.push(await measureOurs(scenario));
  const names: ContenderName[] = isQuick ? ["Published query"] : ["Published query", "PostGIS", "Redis", "MongoDB"];
  // They load side by side, and none is timed until all are idle.
  await Promise.all(names.map(loadContender));
  const contenders: Comparison["contenders"] = {};
  for (const name of names) {
    const contender = await loadContender(name);
    if (typeof contender === "string") {
      contenders[name] = contender;
      continue;
    }
    try {
      for (const result of scenarios) {
        result.others[name] = await measureOther(contender, result);
        say(`${name}, ${describeScenario(result)}: ${JSON.stringify(result.others[name])}`);
      }
      contenders[name] = { version: contender.version, memoryMb: await contender.memoryMb() };
    } catch (error) {
      for (const { others } of scenarios) delete others[name];
      contenders[name] = `it failed (${error})`;
    }
  }
  return { scenarios, contenders };
}

async function measureOurs(scenario: Scenario): Promise<ScenarioResult> {
  const ours = await cold(() => search(buildRequest(scenario)));
  const tied = await cold(() => search(buildRequest(scenario, { billboards: [STRIPPED] })));
  const oneIn = Math.ceil((DEMO_SCALES.national.billboards * scenario.places) / BRUTE_FORCE_PAIRS);
  const sample = onlyBillboards(await resolveScope(buildRequest(scenario)), { kind: "sample", oneIn });
  const brute = await timed(() => countByBruteForce(sample));
  const { matched } = await queryTotals(sample);
  if (matched !== brute.value)
    throw new Error(`Brute force found ${brute.value} of the sample, and Nearboard ${matched}.`);
  say(`Nearboard, ${describeScenario(scenario)}: ${Math.round(ours.ms)} ms`);
  return {
    ...scenario,
    matched: ours.value.matched,
    oursMs: ours.ms,
    tiedMs: tied.ms,
    bruteForceMs: brute.ms * oneIn,
    others: {},
  };
}

async function measureOther(contender: Contender, scenario: Scenario): Promise<{ ms: number; stopped: boolean }> {
  const { capMs, tolerance, version } = contender;
  const { ms, value } = await repeated(async () => {
    const signal = AbortSignal.timeout(capMs);
    return contender.count(scenario, signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
  });
  if (value === undefined || ms > capMs) return { ms: capMs, stopped: true };
  const countOurs = async (stretch: number): Promise<number> =>
    (await queryTotals(await resolveScope(buildRequest({ ...scenario, radiusM: scenario.radiusM * stretch })))).matched;
  const [least, most] = [await countOurs(1 - tolerance), await countOurs(1 + tolerance)];
  if (value < least || value > most) throw new Error(`${version} counted ${value}, outside ${least} to ${most}.`);
  return { ms, stopped: false };
}
