import { formatCount, formatShare } from "@/lib/format";
import type { ContenderName } from "./contenders/load-contender";
import { ms, seconds, table, times } from "./format";
import type { Measured, PartName, Results } from "./parts";
import { describeScenario } from "./scenarios";
import { findHighest, median, type Spread } from "./statistics";
import type { OperationTime, TimesBySize } from "./subjects";
import { judgeTargets } from "./targets";
import { VARIANTS } from "./variants";

/** What each part shows beyond its verdicts, in the report's order. */
const DETAILS: { [Name in PartName]?: (measured: Measured[Name]) => string[] } = {
  crowd: formatCrowd,
  compare: formatComparison,
  profile: formatProfile,
  variants: formatVariants,
  sliders: formatSliders,
  grid: formatGrid,
  versus: (runs) => [
    table([
      ["Cold", "Coverage view", "Us against them", "Its curve alone", "Both curves and the headline"],
      ...runs.map((run) => [
        describeScenario(run),
        ...[run.coverageMs, run.versusMs, run.curveMs, run.curvesMs].map(ms),
      ]),
    ]),
  ],
  client: (runs) => [
    table([
      ["A plan of", ...runs.map((run) => `${formatCount(run.billboards)} billboards`)],
      ...Object.keys(runs[0]?.ms ?? {}).map((label) => [label, ...runs.map((run) => ms(run.ms[label] ?? 0))]),
      ["The proposal's size", ...runs.map((run) => `${run.proposalMb.toFixed(1)} MB`)],
    ]),
  ],
  brief: ({ runs }) => [
    table([
      ["A city's brief", "First plan", "Best plan", "Covered", "From the bound"],
      ...runs.map((run) => [
        run.what,
        ms(run.firstMs),
        ms(run.ms),
        String(run.covered),
        `${(100 * run.gap).toFixed(2)}%`,
      ]),
    ]),
  ],
  nearby: formatNearby,
  operations: (times) => formatOperations("Operation, cold", times, (name) => `\`${name}\``),
  screen: (times) => formatOperations("On the screen", times, (name) => name),
  import: ({ searchMs }) => [
    `On imported files whose reach and cost seldom repeat, 35,000 places at 1 km take ${ms(searchMs)}.`,
  ],
  overture: ({ places, brand }) => [
    `One brand's ${formatCount(brand.imported)} of Overture's ${formatCount(places)} places take ${ms(brand.ms)}, and ${Math.round(100 * brand.byteShare)}% of the bytes.`,
  ],
  browser: ({ slowestPanMs, largestResponseKb }) => [
    `Zooming from country to street with 170,000 places, the slowest layer takes ${ms(slowestPanMs)} and the largest is ${formatCount(largestResponseKb)} KB.`,
  ],
};

/** Markdown, as `docs/performance.md` holds it. */
export function formatReport(results: Results): string {
  const verdicts = judgeTargets(results).map(({ what, target, measured, isMet }) => [
    what,
    target,
    measured,
    isMet === undefined ? "Not measured" : isMet ? "Met" : "**Missed**",
  ]);
  const formatDetails = <Name extends PartName>(part: Name): string[] => {
    const measured = (results as Partial<Measured>)[part] as Measured[Name] | undefined;
    return (measured && DETAILS[part]?.(measured)) || [];
  };
  return [
    `On ${results.hardware}, with seed ${results.seed}. The data is synthetic, but for small files that are named.`,
    table([["What", "Target", "Measured", "Verdict"], ...verdicts]),
    ...(Object.keys(DETAILS) as PartName[]).flatMap(formatDetails),
    ...Object.entries(results.parts).flatMap(([part, { failure }]) =>
      failure ? `The part \`${part}\` has no result: ${failure}.` : [],
    ),
  ].join("\n\n");
}

function formatCrowd(crowd: Measured["crowd"]): string[] {
  const formatSpreads = (title: string, spreads: Record<string, Spread>): string =>
    table([
      [title, "Count", "p50", "p95", "Slowest"],
      ...Object.entries(spreads).map(([name, { count, p50Ms, p95Ms, worstMs }]) => [
        name,
        formatCount(count),
        ...[p50Ms, p95Ms, worstMs].map(ms),
      ]),
    ]);
  const { engine, app, benchmark } = crowd.processorMs;
  return [
    `Engine and app start in ${seconds(crowd.startMs)} s, and ${crowd.users} users then act for ${crowd.seconds} s. An action takes ${ms(engine)} of processor time in ClickHouse, ${ms(app)} in the app and ${ms(benchmark)} in the benchmark.`,
    formatSpreads("Action", { ...crowd.byAction, ...crowd.byPeriod }),
    formatSpreads("Request", crowd.byRequest),
    table([
      ["Slowest actions", "At", "Search", "Time"],
      ...crowd.slowest.map((action) => [action.kind, `${action.dueMs / 1000} s`, action.asked, ms(action.ms)]),
    ]),
    ...Object.entries(crowd.failures).map(([failure, count]) => `${formatCount(count)} failed at ${failure}`),
  ];
}

function formatComparison({ scenarios, contenders }: Measured["compare"]): string[] {
  const names = (Object.keys(contenders) as ContenderName[]).filter((name) => typeof contenders[name] === "object");
  const rows = scenarios.map((result) => [
    describeScenario(result),
    formatCount(result.matched),
    `**${seconds(result.oursMs)}**`,
    seconds(result.tiedMs),
    ...names
      .flatMap((name) => result.others[name] ?? [])
      .map((run) => (run.stopped ? "stopped at " : "") + seconds(run.ms)),
    `about ${seconds(result.bruteForceMs)}`,
  ]);
  const notes = Object.entries(contenders).map(([name, about]) =>
    typeof about === "string"
      ? `${name} has no figures: ${about}.`
      : `${about.version} held ${formatCount(about.memoryMb)} MB.`,
  );
  const header = ["Seconds", "Matches", "Nearboard", "Nearboard, all tied", ...names, "Brute force"];
  return [table([header, ...rows]), notes.join(" ")];
}

function formatProfile(profiles: Measured["profile"]): string[] {
  const rows = profiles.map(({ wholeMs, totalsMs, listMs, strategy, ...scenario }) => [
    describeScenario(scenario),
    ...[wholeMs, totalsMs, listMs].map(formatCount),
    strategy ? [strategy.join, strategy.list, strategy.walk].join(", ") : "",
  ]);
  return [table([["Processor ms", "Whole answer", "Totals", "List", "Strategy"], ...rows])];
}

function formatVariants(runs: Measured["variants"]): string[] {
  const rows = runs.map((run) => [
    describeScenario(run),
    ms(run.ms.Plain),
    ...VARIANTS.map((variant) => times(run.ms[variant] / run.ms.Plain)),
  ]);
  return [table([["Whole first answer", "Plain", ...VARIANTS], ...rows])];
}

function formatGrid(runs: Measured["grid"]): string[] {
  const timed = runs.map(({ firstAnswerMs, sortedMs, otherMs }) => ({
    "First answer": firstAnswerMs,
    ...sortedMs,
    ...otherMs,
  }));
  const rows = Object.keys(timed[0] ?? {}).map((label) => [
    label,
    ...timed.map((each: Record<string, number>) => ms(each[label] ?? 0)),
  ]);
  return [
    table([
      ["A page of the grid", ...runs.map((run) => `${describeScenario(run)} (${formatCount(run.matched)})`)],
      ...rows,
    ]),
  ];
}

function formatSliders({ steps, scanMs }: Measured["sliders"]): string[] {
  const rows = [...new Set(steps.map(({ slider }) => slider))].map((slider) => {
    const own = steps.filter((step) => step.slider === slider);
    const worst = findHighest(own, (step) => step.ms);
    return [slider, ms(median(own.map((step) => step.ms))), `${ms(worst.ms)} (${describeScenario(worst)})`];
  });
  return [
    `One ranked scan, for the best 100 of all billboards by score, takes ${ms(scanMs)}.`,
    table([["List after a step of", "Median", "Slowest"], ...rows]),
  ];
}

function formatNearby({ ours, PostGIS, Redis }: Measured["nearby"]): string[] {
  const rows = Object.entries({ Nearboard: ours, PostGIS, Redis }).flatMap(([name, run]) =>
    run ? [[name, ...[run.aloneMs, run.p50Ms, run.p99Ms].map(ms), formatShare(run.answered, 1)]] : [],
  );
  return [table([["Nearby", "Alone", "1,000 at once: p50", "p99", "Answered"], ...rows])];
}

function formatOperations(title: string, times: TimesBySize, label: (name: string) => string): string[] {
  const { files, asked, small, national } = times;
  const formatTime = (time: OperationTime | undefined): string =>
    time?.problem === "stopped" ? `stopped at ${ms(time.ms)}` : time ? (time.problem ?? ms(time.ms)) : "not run";
  const findSlower = (name: string): number => Math.max(small[name]?.ms ?? 0, national[name]?.ms ?? 0);
  const rows = Object.keys(small)
    .sort((a, b) => findSlower(b) - findSlower(a))
    .map((name) => [label(name), formatTime(small[name]), formatTime(national[name])]);
  return [table([[title, `Small files: ${files}`, `National demo: ${asked}`], ...rows])];
}
