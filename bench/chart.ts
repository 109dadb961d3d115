import type { Comparison } from "./compare";
import type { ContenderName } from "./contenders/load-contender";
import { seconds } from "./format";
import { describeScenario } from "./scenarios";

const COLOURS: Record<ContenderName | "Nearboard", string> = {
  Nearboard: "#5b2fc9",
  "Published query": "#e69f00",
  PostGIS: "#56b4e9",
  Redis: "#d55e00",
  MongoDB: "#009e73",
};

const [LEFT, WIDTH, TOP, BAR] = [170, 560, 58, 11];
const toX = (ms: number): number => LEFT + (WIDTH * Math.log10(Math.max(ms, 10) / 10)) / Math.log10(6000);

/** An SVG of the comparison, on a log scale. */
export function drawChart({ scenarios }: Comparison): string {
  const series = Object.entries(COLOURS);
  const group = series.length * BAR + 14;
  const height = TOP + scenarios.length * group + 16;
  const text = (x: number, y: number, words: string, more = ""): string =>
    `<text x="${x.toFixed(0)}" y="${y}" ${more}>${words}</text>`;
  const bars = scenarios.flatMap((result, row) => [
    text(LEFT - 10, TOP + row * group + 31, describeScenario(result), 'text-anchor="end" font-size="13"'),
    ...series.map(([name, colour], index) => {
      const run = name === "Nearboard" ? { ms: result.oursMs, stopped: false } : result.others[name as ContenderName];
      const y = TOP + row * group + index * BAR;
      if (!run) return "";
      const label = text(toX(run.ms) + 4, y + 9, `${run.stopped ? "over " : ""}${seconds(run.ms)}`, 'font-size="10"');
      return `<rect x="${LEFT}" y="${y}" width="${(toX(run.ms) - LEFT).toFixed(0)}" height="${BAR - 1}" fill="${colour}"/>${label}`;
    }),
  ]);
  const grid = [10, 100, 1000, 10_000].map(
    (ms) =>
      `<path d="M${toX(ms).toFixed(0)} ${TOP - 6}V${height - 22}" stroke="#dde"/>${text(toX(ms), height - 8, `${ms / 1000} s`, 'text-anchor="middle"')}`,
  );
  const key = series.map(
    ([name, colour], index) =>
      `<rect x="${LEFT + index * 120}" y="32" width="10" height="10" fill="${colour}"/>${text(LEFT + index * 120 + 14, 41, name)}`,
  );
  const title = "Our whole answer against their count alone (synthetic data)";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 790 ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#161a23">
<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>
${[text(LEFT, 18, title, 'font-size="13" font-weight="600"'), ...key, ...grid, ...bars].join("\n")}
</svg>
`;
}
