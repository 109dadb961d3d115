import { writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { disconnect } from "@/server/clickhouse/connect";
import { selectFresh } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { readCatalogue } from "@/server/datasets/catalogue";
import { selectVersions } from "@/server/datasets/select-rows";
import { cacheFolder } from "@/server/folders";
import { measureBrowser } from "./browser";
import { drawChart } from "./chart";
import { CONTENDERS, type ContenderName, compare } from "./compare";
import { floorMs } from "./contenders/clickhouse";
import { measureCrowd } from "./crowd";
import { measureImport } from "./import";
import { measureNearby } from "./nearby";
import { measurePlan } from "./plan";
import { prepareData } from "./prepare-data";
import { measureProfile } from "./profile";
import { formatReport } from "./report";
import type { Results } from "./results";
import { SCENARIOS } from "./scenarios";
import { measureGrowth, measureSliders } from "./sliders";
import { forgetEverything, median, say } from "./timing";

const { values: flags } = parseArgs({
  options: {
    quick: { type: "boolean" },
    json: { type: "boolean" },
    only: { type: "string" },
    chart: { type: "string" },
  },
});

// Never the user's own data, nor their server.
process.env.NEARBOARD_DATA = process.env.NEARBOARD_BENCH_DATA ?? join(cacheFolder(), "bench");
process.env.CLICKHOUSE_URL = "";
process.env.CLICKHOUSE_CLUSTER = "";
process.on("SIGINT", () => process.exit(130));

const PARTS = {
  sliders: measureSliders,
  profile: measureProfile,
  growth: measureGrowth,
  crowd: measureCrowd,
  browser: measureBrowser,
  compare: () =>
    flags.quick
      ? compare(SCENARIOS.slice(0, 5), ["Published query"])
      : compare(SCENARIOS, Object.keys(CONTENDERS) as ContenderName[]),
  import: measureImport,
  nearby: measureNearby,
  plan: measurePlan,
};

const wanted = flags.only?.split(",") ?? (flags.quick ? ["compare"] : Object.keys(PARTS));
const unknown = wanted.find((part) => !(part in PARTS));
if (unknown) throw new Error(`--only takes ${Object.keys(PARTS).join(", ")}, not ${unknown}.`);

await prepareData();
// One reading can be cold, and a slow scan would flatter every ratio to it.
const floors = [await floorMs(), await floorMs()];
const results: Results = {
  hardware: `${cpus().length} cores of ${cpus()[0]?.model.trim()} (${process.arch}), ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
  floorMs: Number.NaN,
  diskMb: await demoDiskMb(),
};
for (const part of wanted) {
  say(`Measuring ${part}…`);
  await forgetEverything();
  floors.push(await floorMs());
  try {
    const measured = await PARTS[part as keyof typeof PARTS]();
    Object.assign(results, { [part]: measured });
    say(JSON.stringify(measured));
  } catch (error) {
    // The other parts are still worth having.
    console.error(error);
    process.exitCode = 1;
  }
}
results.floorMs = median(floors);
await forgetEverything();
await disconnect();
if (flags.chart && results.compare) writeFileSync(flags.chart, drawChart(results.compare));
console.log(flags.json ? JSON.stringify(results, null, 2) : formatReport(results));
process.exit();

async function demoDiskMb(): Promise<number> {
  const demo = (await readCatalogue()).filter(({ name, current }) => current && name === "demo");
  const [row] = await selectFresh<{ bytes: number }>(sql`
    SELECT sum(bytes_on_disk) AS bytes
    FROM (SELECT bytes_on_disk, toUInt64OrZero(splitByChar('-', partition_id)[1]) AS version FROM system.parts WHERE active)
    WHERE ${selectVersions(demo)}`);
  return (row?.bytes ?? 0) / 2 ** 20;
}
