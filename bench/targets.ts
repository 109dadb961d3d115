import { formatCount } from "@/lib/format";
import { formatLength, likelyUnits } from "@/lib/units";
import type { ScenarioResult } from "./compare";
import type { Results } from "./results";
import type { Scenario } from "./scenarios";
import type { TimedScenario } from "./sliders";
import { geometricMean, median } from "./timing";

export interface Verdict {
  what: string;
  target: string;
  measured: string;
  isMet: boolean;
}

export const times = (ratio: number): string => `${ratio < 20 ? ratio.toFixed(1) : Math.round(ratio)}×`;
export const ms = (value: number): string => `${formatCount(value)} ms`;
const mb = (value: number): string => `${formatCount(value)} MB`;

export function describeScenario({ places, radiusM }: Scenario): string {
  return `${formatCount(places)} places, ${formatLength(radiusM, likelyUnits(radiusM))}`;
}

const slowest = (runs: TimedScenario[]): TimedScenario =>
  runs.reduce((worst, run) => (run.ms > worst.ms ? run : worst));
const leadOver = ({ others, oursMs }: ScenarioResult): number =>
  Math.min(...Object.values(others).map((other) => other.ms)) / oursMs;

/** Each target whose part was run. */
export function judgeTargets({
  floorMs,
  diskMb,
  compare,
  sliders,
  growth,
  crowd,
  browser,
  nearby,
  plan,
  import: imports,
}: Results): Verdict[] {
  const verdicts: Verdict[] = [];
  const judge = (what: string, target: string, measured: string, isMet: boolean): void =>
    void verdicts.push({ what, target, measured, isMet });
  const againstFloor = (what: string, runs: TimedScenario[], limit: number): void => {
    const [worst, within] = [slowest(runs), runs.filter((run) => run.ms <= limit * floorMs).length];
    const measured = `median ${times(median(runs.map((run) => run.ms)) / floorMs)}, worst ${times(worst.ms / floorMs)} (${describeScenario(worst)}); ${within} of ${runs.length} within`;
    judge(what, `within ${limit}× the scan`, measured, within === runs.length);
  };

  if (compare) {
    const lead = geometricMean(
      compare.scenarios.map(({ others, oursMs }) => (others["Published query"]?.ms ?? Number.NaN) / oursMs),
    );
    judge("Whole first answer against the published query", "15× faster", `${times(lead)}, geometric mean`, lead >= 15);
    const leads = compare.scenarios.map(leadOver);
    const measured = `${times(Math.min(...leads))} to ${times(Math.max(...leads))}; ${leads.filter((each) => each >= 2).length} of ${leads.length} at 2× or more`;
    judge("The same against the fastest other", "2× faster in each", measured, Math.min(...leads) >= 2);
  }
  if (sliders) {
    const { listSteps, sweep, drag, queriesAfterWeights } = sliders;
    againstFloor("List after a slider step", listSteps, 3);
    judge(
      "Totals after a change of weights",
      "not computed again",
      `${queriesAfterWeights} queries`,
      queriesAfterWeights === 0,
    );
    const dragged = `median ${times(drag.medianMs / floorMs)}, worst ${times(drag.worstMs / floorMs)}, after ${(drag.buildMs / 1000).toFixed(1)} s of warming`;
    judge("Totals while a radius is dragged", "within 3× the scan", dragged, drag.worstMs <= 3 * floorMs);
    againstFloor("Whole first answer, 50 m to 50 miles", sweep, 25);
  }
  if (browser) {
    const extra = browser.stepToListMs - browser.actionMs;
    judge(
      "Slider step to list on screen",
      "query + 50 ms",
      `${ms(browser.stepToListMs)}, of which the action ${ms(browser.actionMs)}`,
      extra <= 50,
    );
    judge(
      "Longest main-thread task in a drag",
      "none with over 50 ms of work",
      `${ms(browser.longestTask.processorMs)} of work; ${ms(browser.longestTask.clockMs)} with its waits for a core`,
      browser.longestTask.processorMs <= 50,
    );
  }
  if (crowd) {
    const lone =
      compare && Math.max(...compare.scenarios.filter(({ places }) => places <= 66_000).map(({ oursMs }) => oursMs));
    if (lone) {
      const target = `no failure; p95 within ${ms(3 * lone)}`;
      const holds = (p95Ms: number): boolean => crowd.failures === 0 && p95Ms <= 3 * lone;
      const warm = `${crowd.failures} failures in ${formatCount(crowd.actions)} actions; p50 ${ms(crowd.p50Ms)}, p95 ${ms(crowd.p95Ms)} (list alone ${ms(crowd.listP95Ms)})`;
      judge("50 users, once under way", target, warm, holds(crowd.p95Ms));
      const cold = `p95 ${ms(crowd.coldP95Ms)}; none over 2 s after ${Math.ceil(crowd.settledAfterMs / 1000)} s`;
      judge("50 users arriving together on a cold start", target, cold, holds(crowd.coldP95Ms));
    }
    judge("Engine and app memory under 50 users", "4 GB", mb(crowd.memoryMb), crowd.memoryMb <= 4096);
  }
  if (growth) {
    const [time, memory] = [growth.full.ms / growth.tenth.ms, growth.full.memoryMb / growth.tenth.memoryMb];
    judge(
      "Ten times the billboards",
      "at most 10×",
      `${times(time)} the time, ${times(memory)} the memory`,
      time <= 10 && memory <= 10,
    );
  }
  judge("Disk for the national demo", "1.5 GB", mb(diskMb), diskMb <= 1500);
  for (const { rows, importMs, pipedMs, memoryMb } of imports?.runs ?? []) {
    const measured = `${(importMs / 1000).toFixed(1)} s, ${times(importMs / pipedMs)} a straight pipe; ${mb(memoryMb)}`;
    const isLarge = rows >= 3e6;
    judge(
      `Import of ${formatCount(rows)} CSV rows`,
      isLarge ? "within 3×; under 500 MB" : "under 500 MB",
      measured,
      memoryMb < 500 && (!isLarge || importMs <= 3 * pipedMs),
    );
  }
  if (nearby) {
    const lead = nearby.scanMs / (nearby.rows[0]?.aloneMs ?? Number.NaN);
    judge("Rows that nearby reads", "under 1%", `${(100 * nearby.shareRead).toFixed(2)}%`, nearby.shareRead < 0.01);
    judge(
      "Nearby against a full scan",
      "10× faster",
      `${times(lead)}; the scan takes ${ms(nearby.scanMs)}`,
      lead >= 10,
    );
  }
  for (const run of plan?.runs ?? []) {
    const slowdown = run.ms / (plan?.searchMs ?? 0);
    const measured = `${formatCount(run.covered)} covered, ${(100 * run.gap).toFixed(2)}% from the bound, in ${(run.ms / 1000).toFixed(1)} s (${times(slowdown)})`;
    judge(
      `Plan of $${formatCount(run.budget)} for 35,000 places at 1 mile`,
      "within 2%, in 20× the search",
      measured,
      run.gap <= 0.02 && slowdown <= 20,
    );
  }
  return verdicts;
}
