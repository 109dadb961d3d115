// Runs the parts that `main` asks for, so that one which hangs or crashes can be ended without losing the others.
import { DEMO_NAME } from "@/lib/dataset";
import { search } from "@/server/search";
import { type Brand, listBrands } from "./brands";
import { PARTS, type PartName } from "./parts";
import { EDITED, prepareData, STRIPPED, TENTH } from "./prepare-data";
import { buildRequest } from "./scenarios";
import type { Setup } from "./setup";

export type Job = { part: "prepare" } | { part: PartName; setup: Setup };

async function prepare(): Promise<Brand[]> {
  await prepareData();
  // Whatever an import stores beside the rows is made on first use in a folder that lacks it.
  for (const name of [DEMO_NAME, STRIPPED, TENTH, EDITED])
    await search(buildRequest({ places: 640, radiusM: 1000 }, { billboards: [name] }));
  return listBrands();
}

// Leaving by `exit` ends the servers that it started.
for (const event of ["disconnect", "SIGINT", "SIGTERM"]) process.on(event, () => process.exit());
process.on("message", async (job: Job) => {
  process.send?.(await (job.part === "prepare" ? prepare() : PARTS[job.part].measure(job.setup)));
});
