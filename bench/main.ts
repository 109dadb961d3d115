import { mkdirSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cacheFolder } from "@/server/folders";
import type { Brand } from "./brands";
import { drawChart } from "./chart";
import { PARTS, type PartName, type Results } from "./parts";
import { formatReport } from "./report";
import { endWorker, runJob } from "./run-job";
import { say } from "./say";

/** A run with more minutes gives each part more in proportion. */
const USUAL_MINUTES = 16;

const { values: flags } = parseArgs({
  options: {
    quick: { type: "boolean", default: false },
    json: { type: "boolean" },
    only: { type: "string" },
    prepare: { type: "boolean" },
    chart: { type: "string" },
    data: { type: "string", default: process.env.NEARBOARD_BENCH_DATA ?? join(cacheFolder(), "bench") },
    billboards: { type: "string", multiple: true },
    places: { type: "string" },
    seed: { type: "string", default: "1" },
    users: { type: "string", default: "50" },
    seconds: { type: "string", default: "60" },
    minutes: { type: "string", default: String(USUAL_MINUTES) },
  },
});

function readCount(flag: "seed" | "users" | "seconds" | "minutes"): number {
  if (!/^[1-9]\d{0,3}$/.test(flags[flag])) throw new Error(`--${flag} takes a whole number from 1 to 9999.`);
  return Number(flags[flag]);
}

const [seed, crowdSeconds, minutes] = [readCount("seed"), readCount("seconds"), readCount("minutes")];
const names = Object.keys(PARTS) as PartName[];
const asked = flags.only?.split(",") ?? (flags.quick ? ["compare"] : names);
const unknown = asked.find((part) => !(part in PARTS));
if (unknown !== undefined) throw new Error(`--only takes ${names.join(", ")}, not ${unknown}.`);

const { billboards, places } = flags;
if (!billboards !== !places) throw new Error("Give both --billboards and --places, or neither.");
const ownFiles = billboards && places ? { billboards, places } : undefined;

// Never the user's own data, nor their server.
const folder = resolve(flags.data);
mkdirSync(folder, { recursive: true });
Object.assign(process.env, { NEARBOARD_DATA: folder, CLICKHOUSE_URL: "", CLICKHOUSE_CLUSTER: "" });

const brands = await runJob<Brand[]>({ part: "prepare" });
await endWorker();
if (flags.prepare) process.exit();

const deadline = performance.now() + 60_000 * minutes;
const setup = { seed, crowdUsers: readCount("users"), crowdSeconds, isQuick: flags.quick, brands, ownFiles };
const results: Results = {
  hardware: `${cpus().length} cores of ${cpus()[0]?.model.trim()} (${process.arch}), ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
  seed,
  parts: {},
};
say(`The results so far are kept in ${join(folder, "results.md")} and results.json.`);
for (const part of names.filter((name) => asked.includes(name))) {
  say(`Measuring ${part}…`);
  const began = performance.now();
  const ownSeconds = PARTS[part].seconds * Math.max(1, minutes / USUAL_MINUTES) + (part === "crowd" ? crowdSeconds : 0);
  const allowedMs = Math.min(1000 * ownSeconds, deadline - began);
  let failure: string | undefined;
  try {
    if (allowedMs <= 0) throw new Error("no time was left");
    Object.assign(results, { [part]: await runJob({ part, setup }, AbortSignal.timeout(Math.ceil(allowedMs))) });
  } catch (error) {
    failure = (error as Error).message;
    process.exitCode = 1;
  }
  // Work that it left running must not slow the next part.
  if (part === "stall") await endWorker();
  const seconds = Math.round((performance.now() - began) / 1000);
  results.parts[part] = { seconds, failure };
  say(`${part}: ${failure ?? "done"}, after ${seconds} s.`);
  writeFileSync(join(folder, "results.json"), JSON.stringify(results, null, 2));
  writeFileSync(join(folder, "results.md"), formatReport(results));
  if (flags.chart && results.compare) writeFileSync(flags.chart, drawChart(results.compare));
}
await endWorker();
console.log(flags.json ? JSON.stringify(results, null, 2) : formatReport(results));
