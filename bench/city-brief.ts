import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type PlanRequest, planRequestSchema } from "@/lib/plan-request";
import type { SentBillboard } from "@/lib/plan-revision";
import { searchRequestSchema } from "@/lib/search-request";
import { METRES_IN } from "@/lib/units";
import { makeScratchFolder, runCommand } from "./processes";
import { createRandom, type Random } from "./random";
import type { Setup } from "./setup";
import { withApp } from "./start-app";
import { acrossCity } from "./synthetic-files";
import { timed } from "./timing";

export interface BriefRun {
  what: string;
  /** Until a first plan, and until the best. */
  firstMs: number;
  ms: number;
  gap: number;
  covered: number;
}

export interface BriefResults {
  searchMs: number;
  runs: BriefRun[];
}

const GRIDS = { kiosks: 900, shelters: 700, walls: 400 };
const DATES = ["", "2027-01-04/2027-12-26", "2027-01-04/2027-12-26", "2027-01-04/2027-12-26", "2027-04-05/.."];

/** 100 shops and 2,000 offers in three synthetic grids, with every clause, over HTTP from a newly started app. */
export async function measureCityBrief({ seed }: Setup): Promise<BriefResults> {
  const folder = makeScratchFolder();
  await importCity(folder, createRandom(seed));
  const equals = (column: string, value: string): object => ({ column, operator: "=", value });
  const question = searchRequestSchema.parse({
    ...{ billboards: Object.keys(GRIDS), places: "shops", start: "2027-03-01", weeks: 8, radiusM: METRES_IN.mi },
    radiusRules: [{ ...equals("market", "Centre"), radiusM: METRES_IN.mi / 4 }],
    exclusions: [{ places: "schools", radiusM: 150 }],
    closenessWeight: 0.5,
  });
  const brief = planRequestSchema.parse({
    ...{ ...question, budget: 60_000, least: 2, priority: [equals("First", "Yes")] },
    leastRules: [{ ...equals("market", "North"), least: 1 }],
    spendRules: [
      { ...equals("market", "South"), bound: "min", percent: 30 },
      { ...equals("dataset", "shelters"), bound: "max", percent: 20 },
    ],
  });

  return withApp(async (app) => {
    await app.call("search", question);
    await app.forget();
    const searchMs = (await timed(() => app.call("search", question))).ms;
    const runs: BriefRun[] = [];
    const run = async (
      what: string,
      change: Partial<PlanRequest>,
    ): Promise<{ billboards: SentBillboard[]; cost: number }> => {
      await app.forget();
      const request = { ...brief, ...change };
      const first = await timed(() => app.call("firstPlan", request));
      const { ms, value } = await timed(() => app.call("plan", request));
      runs.push({ what, firstMs: first.ms, ms: first.ms + ms, gap: value.gap, covered: value.placesCovered });
      return { billboards: value.billboards.map(({ dataset, id }) => ({ dataset, id })), cost: value.cost };
    };
    await run("$60,000, the app's first plan", {});
    await run("$30,000", { budget: 30_000 });
    const from = await run("$100,000", { budget: 100_000 });
    await run("$250,000, with the rest on impressions", { budget: 250_000, goal: "impressions" });
    const bans = from.billboards.slice(0, 5).map(({ id }) => id);
    await run("Revised after five rejections and a cut", { from, bans, budget: 85_000 });
    return { searchMs, runs };
  }, folder);
}

async function importCity(folder: string, random: Random): Promise<void> {
  const locate = (): Record<string, string | number> => {
    const { lat, lon } = acrossCity(random);
    return { lat, lon, market: lat > 40.76 ? "North" : lat < 40.72 ? "South" : "Centre" };
  };
  const save = (kind: string, name: string, count: number, describe: () => object): Promise<string> => {
    const rows = Array.from({ length: count }, (_, index) => ({ ...describe(), id: `${name}-${index}` }));
    const path = join(makeScratchFolder(), `${name}.json`);
    writeFileSync(path, JSON.stringify(rows));
    return runCommand(["import", kind, path, "--name", name], { folder });
  };
  const sites: object[] = [];
  for (const [name, count] of Object.entries(GRIDS)) {
    // One offer in ten is of a site that an earlier grid has.
    const earlier = [...sites];
    await save("billboards", name, count, () => {
      const isResold = earlier.length > 0 && random.below(10) === 0;
      const site = isResold ? random.pick(earlier) : { ...locate(), "Geopath ID": 30_000_000 + sites.length };
      sites.push(site);
      const reach = 10_000 + random.below(90_000);
      const cost = Math.round((reach * (8 + random.below(14))) / 1000);
      return { ...site, reach, cost, Production: random.pick([0, 150, 400]), Avails: random.pick(DATES) };
    });
  }
  await save("places", "shops", 100, () => ({ ...locate(), First: random.below(10) === 0 ? "Yes" : "No" }));
  await save("places", "schools", 300, locate);
}
