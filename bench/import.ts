import { once } from "node:events";
import { createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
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
import { packagePath } from "@/server/folders";
import { search } from "@/server/search/search";
import { peakMemoryMb, startProcess } from "./processes";
import { buildRequest } from "./scenarios";
import { timed, uncached } from "./timing";

export interface ImportResults {
  runs: { rows: number; importMs: number; pipedMs: number; memoryMb: number }[];
  /** Starblobs at 1 km, when both came from files and nearly every reach and cost is distinct. */
  searchMs: number;
}

const NAME = "imported";
const HEADERS = ["id", "name", "lat", "lon", "reach", "cost", "format", "vendor", "market"];

/** The `import` command beside the same clean CSV piped straight into the same table. */
export async function measureImport(): Promise<ImportResults> {
  const folder = mkdtempSync(join(tmpdir(), "nearboard-import-"));
  const path = join(folder, "rows.csv");
  const catalogue = await readCatalogue();
  const [billboards, places] = (["billboards", "places"] as const).map((kind) =>
    selectRows([findDataset(catalogue, kind, DEMO_NAME)]),
  );
  const runs = [];
  try {
    for (const rows of [300_000, 3_000_000]) {
      const query = sql`
        SELECT id, name, lat, lon, reach + key % 997 / 100, cost + key % 89 / 100, format, vendor, market
        FROM billboards WHERE ${billboards ?? sql`0`} AND key < ${param("UInt32", rows)} ORDER BY key`;
      await saveFile(csvFile(NAME, HEADERS, streamRows<ExportCell[]>(query)), path);
      const piped = await timed(() => pipeStraightIn(path));
      await dropVersion(0);
      const { ms, value: memoryMb } = await timed(() => runImport("billboards", path));
      runs.push({ rows, importMs: ms, pipedMs: piped.ms, memoryMb });
    }
    const shops = sql`SELECT id, lat, lon, brand FROM places WHERE ${places ?? sql`0`} AND brand_key = 'starblobs'`;
    await saveFile(csvFile(NAME, ["id", "lat", "lon", "brand"], streamRows<ExportCell[]>(shops)), path);
    await runImport("places", path);
    const searched = await uncached(() =>
      search(buildRequest({ places: 35000, radiusM: 1000 }, { billboards: [NAME], places: NAME })),
    );
    for (const kind of ["billboards", "places"] as const) await deleteDataset({ kind, name: NAME });
    return { runs, searchMs: searched.ms };
  } finally {
    rmSync(folder, { recursive: true });
  }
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

function runImport(kind: string, path: string): Promise<number> {
  const { child } = startProcess(process.execPath, [
    packagePath("dist", "cli.js"),
    "import",
    kind,
    path,
    "--name",
    NAME,
  ]);
  return peakMemoryMb([child.pid], async () => {
    const [status] = await once(child, "exit");
    if (status !== 0) throw new Error("The import failed.");
  });
}
