import { createReadStream } from "node:fs";
import { join } from "node:path";
import { DEMO_NAME } from "@/lib/dataset";
import { withClient } from "@/server/clickhouse/connect";
import { streamRows } from "@/server/clickhouse/select";
import { param, sql } from "@/server/clickhouse/sql";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { deleteDataset } from "@/server/datasets/manage-dataset";
import { selectRows } from "@/server/datasets/select-rows";
import { dropVersion } from "@/server/datasets/stored-versions";
import { csvFile, type ExportCell } from "@/server/export/csv-file";
import { saveFile } from "@/server/export/export-file";
import { search } from "@/server/search";
import { makeScratchFolder, peakMemoryMb, startCommand } from "./processes";
import { buildRequest } from "./scenarios";
import { cold, timed } from "./timing";

type ImportRun = Record<"importMs" | "pipedMs" | "memoryMb", number>;

export interface ImportResults {
  /** 300,000 rows, and 3 million. */
  tenth: ImportRun;
  full: ImportRun;
  /** Starblobs at 1 km, when both came from files and nearly every reach and cost is distinct. */
  searchMs: number;
}

const NAME = "imported";
const HEADERS = ["id", "name", "lat", "lon", "reach", "cost", "format", "vendor", "market"];

/** The `import` command beside the same clean CSV piped straight into the same table. */
export async function measureImport(): Promise<ImportResults> {
  const path = join(makeScratchFolder(), "rows.csv");
  const catalogue = await readCatalogue();
  const [billboards, places] = (["billboards", "places"] as const).map((kind) =>
    selectRows([findDataset(catalogue, kind, DEMO_NAME)]),
  );
  const measure = async (rows: number): Promise<ImportRun> => {
    const query = sql`
        SELECT id, name, lat, lon, reach + key % 997 / 100, cost + key % 89 / 100, format, vendor, market
        FROM billboards WHERE ${billboards ?? sql`0`} AND key < ${param("UInt32", rows)} ORDER BY key`;
    await saveFile(csvFile(NAME, HEADERS, streamRows<ExportCell[]>(query)), path);
    const piped = await timed(() => pipeStraightIn(path));
    await dropVersion(0);
    const { ms, value: memoryMb } = await timed(() => runImport("billboards", path));
    return { importMs: ms, pipedMs: piped.ms, memoryMb };
  };
  const tenth = await measure(300_000);
  // A replacement would compare the two as well.
  await deleteDataset({ kind: "billboards", name: NAME });
  const full = await measure(3_000_000);
  const shops = sql`SELECT id, lat, lon, brand FROM places WHERE ${places ?? sql`0`} AND brand_key = 'starblobs'`;
  await saveFile(csvFile(NAME, ["id", "lat", "lon", "brand"], streamRows<ExportCell[]>(shops)), path);
  await runImport("places", path);
  const searched = await cold(() =>
    search(buildRequest({ places: 35000, radiusM: 1000 }, { billboards: [NAME], places: NAME })),
  );
  for (const kind of ["billboards", "places"] as const) await deleteDataset({ kind, name: NAME });
  return { tenth, full, searchMs: searched.ms };
}

function pipeStraightIn(path: string): Promise<unknown> {
  return withClient((client) =>
    client.insert({
      table: "billboards",
      columns: HEADERS as [string],
      values: createReadStream(path),
      format: "CSVWithNames",
    }),
  );
}

/** Gives the command's peak memory. */
async function runImport(kind: string, path: string): Promise<number> {
  const { pid, output } = startCommand(["import", kind, path, "--name", NAME]);
  return (await peakMemoryMb([pid], () => output)).together;
}
