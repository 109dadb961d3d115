import { formatCount, formatShare } from "@/lib/format";
import type { Comparison, ContenderName } from "./compare";
import { type Profile, STAGES } from "./profile";
import type { Results } from "./results";
import { describeScenario, judgeTargets, ms } from "./targets";

export const seconds = (value: number): string =>
  (value / 1000).toLocaleString("en-US", { maximumSignificantDigits: 2 });

export function table([header = [], ...rows]: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Markdown, as `docs/performance.md` holds it. */
export function formatReport(results: Results): string {
  const { hardware, floorMs, compare, browser, nearby, profile, crowd, import: imports } = results;
  return [
    `On ${hardware}. The scan, for the best 100 of all billboards by score, takes ${ms(floorMs)}.`,
    compare && formatComparison(compare),
    table([
      ["What", "Target", "Measured", "Verdict"],
      ...judgeTargets(results).map(({ what, target, measured, isMet }) => [
        what,
        target,
        measured,
        isMet ? "Met" : "**Missed**",
      ]),
    ]),
    nearby &&
      table([
        ["Nearby", "Alone", "1,000 at once: p50", "p99", "Answered"],
        ...nearby.rows.map((row) => [
          row.name,
          `${row.aloneMs.toFixed(1)} ms`,
          ms(row.p50Ms),
          ms(row.p99Ms),
          formatShare(row.answered, 1),
        ]),
      ]),
    imports &&
      `On imported files whose reach and cost seldom repeat, 35,000 places at 1 km take ${ms(imports.searchMs)}.`,
    browser &&
      `Zooming from country to street with 170,000 places, the slowest layer takes ${ms(browser.slowestPanMs)} and the largest is ${formatCount(browser.largestResponseKb)} KB.`,
    profile && formatProfile(profile),
    crowd &&
      `Once under way, an action of the 50 users takes ${ms(crowd.processorMs.engine)} of processor time in ClickHouse, ${ms(crowd.processorMs.app)} in the app and ${ms(crowd.processorMs.benchmark)} in the benchmark.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function formatComparison({ scenarios, contenders }: Comparison): string {
  const names = (Object.keys(contenders) as ContenderName[]).filter((name) => typeof contenders[name] === "object");
  const rows = scenarios.map((result) => [
    describeScenario(result),
    formatCount(result.matched),
    `**${seconds(result.oursMs)}**`,
    seconds(result.tiedMs),
    ...names.map((name) =>
      result.others[name]?.stopped ? "stopped at 120" : seconds(result.others[name]?.ms ?? Number.NaN),
    ),
    `about ${seconds(result.bruteForceMs)}`,
  ]);
  const notes = Object.entries(contenders).map(([name, about]) =>
    typeof about === "string"
      ? `${name} was not run: ${about}.`
      : `${about.version} held ${formatCount(about.memoryMb)} MB.`,
  );
  return `${table([["Seconds", "Matches", "Nearboard", "Nearboard, all tied", ...names, "Brute force"], ...rows])}\n\n${notes.join(" ")}`;
}

function formatProfile({ scenarios, emptyQueryMs, catalogueMs }: Profile): string {
  const rows = scenarios.map((scenario) => [
    describeScenario(scenario),
    ...STAGES.map((stage) => formatCount(scenario[stage])),
  ]);
  const floor = `\`SELECT 1\` takes ${emptyQueryMs.toFixed(1)} ms, and reading the catalogue ${catalogueMs.toFixed(1)} ms.`;
  return `${table([["Processor ms", ...STAGES], ...rows])}\n\n${floor}`;
}
