import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { searchRequestSchema } from "@/lib/search-request";
import type { Ranking } from "@/lib/search-result";
import { dataFolder } from "@/server/folders";
import { drawRequest } from "./brands";
import { drawCamera } from "./crowd-script";
import { describeRequest } from "./describe-request";
import type { Subject } from "./operation-inputs";
import { forgetDrafts } from "./plan";
import { EDITED } from "./prepare-data";
import { makeScratchFolder, runCommand } from "./processes";
import { createRandom } from "./random";
import type { Setup } from "./setup";
import { SMALL_SEARCH } from "./small-search";
import { CITY, LARGE_BILLBOARDS, SMALL_BILLBOARDS, SMALL_SHOPS, writeCsv } from "./synthetic-files";

/** One cold run. With a problem, it was stopped or it failed. */
export interface OperationTime {
  ms: number;
  problem?: string;
}
export type Times = Record<string, OperationTime>;

export interface TimesBySize {
  /** What the small files are, and the national demo's question. */
  files: string;
  asked: string;
  small: Times;
  national: Times;
}

/** Runs `timeAll` on a small store of its own, and on the national demo. */
export async function timeBothSizes(
  { brands, seed, ownFiles }: Setup,
  timeAll: (subject: Subject, folder: string) => Promise<Times>,
): Promise<TimesBySize> {
  const folder = makeScratchFolder();
  const paths = ownFiles ?? { billboards: SMALL_BILLBOARDS.map(writeCsv), places: writeCsv(SMALL_SHOPS) };
  const small = await timeAll(await importSmallFiles(paths, folder), folder);

  const random = createRandom(seed);
  const request = drawRequest(brands, random);
  const { lat, lon } = drawCamera(random);
  await forgetDrafts();
  const file = readFile(writeCsv(LARGE_BILLBOARDS));
  const national = await timeAll({ request, at: { lat, lon }, budget: 25_000, editable: EDITED, file }, dataFolder());
  const files = ownFiles ? [...paths.billboards, paths.places].map((path) => basename(path)).join(", ") : "synthetic";
  return { files, asked: describeRequest(request, brands), small, national };
}

const readFile = (path: string): Subject["file"] => ({ path, content: readFileSync(path) });

async function importSmallFiles(paths: NonNullable<Setup["ownFiles"]>, folder: string): Promise<Subject> {
  const billboards = paths.billboards.map((_, index) => `grid-${index + 1}`);
  for (const [index, path] of paths.billboards.entries())
    await runCommand(["import", "billboards", path, "--name", `grid-${index + 1}`, "--currency", "USD"], { folder });
  await runCommand(["import", "places", paths.places, "--name", "shops"], { folder });
  const { radiusM } = SMALL_SEARCH;
  const search = ["search", "--billboards", "grid-1", "--places", "shops", "--radius", `${radiusM}m`, "--json"];
  const [{ lat, lon } = CITY] = (JSON.parse(await runCommand(search, { folder })) as Ranking).billboards;
  const request = searchRequestSchema.parse({ billboards, places: "shops", radiusM });
  return { request, at: { lat, lon }, budget: 10_000, editable: "grid-1", file: readFile(paths.billboards[0] ?? "") };
}
