import { DEMO_NAME } from "@/lib/dataset";
import { param, sql } from "@/server/clickhouse/sql";
import { execute } from "@/server/clickhouse/write";
import { findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { selectRows } from "@/server/datasets/select-rows";
import { writeVersion } from "@/server/datasets/write-version";
import { createDemo, generate } from "@/server/demo/create-demo";
import { DEMO_SCALES } from "@/server/demo/demo-scales";
import { insertDemoBillboards } from "@/server/demo/insert-demo-billboards";
import { say } from "./timing";

/** The national inventory without reach and cost, and one a tenth of its size. */
export const STRIPPED = "stripped";
export const TENTH = "tenth";

/** Makes whichever of the benchmark's datasets its folder lacks. */
export async function prepareData(): Promise<void> {
  const { billboards: rows, places } = DEMO_SCALES.national;
  const existing = await readCatalogue();
  const has = (name: string, count: number): boolean =>
    existing.some((dataset) => dataset.current && dataset.name === name && dataset.rows === count);
  if (!has(DEMO_NAME, places)) {
    say("Generating the national demo, once…");
    await createDemo("national", () => undefined);
  }
  if (!has(TENTH, rows / 10)) await generate("billboards", rows / 10, insertDemoBillboards, () => undefined, TENTH);
  if (has(STRIPPED, rows)) return;
  const demo = findDataset(await readCatalogue(), "billboards", DEMO_NAME);
  await writeVersion("billboards", STRIPPED, {}, async (version) => {
    await execute(sql`
      INSERT INTO billboards (version, key, id, name, market, lat, lon, format, vendor)
      SELECT ${param("UInt64", version)}, key, id, name, market, lat, lon, format, vendor FROM billboards WHERE ${selectRows([demo])}`);
    return {
      facts: { importedRows: rows, rejected: 0, synthetic: true, currency: "", source: "", extraColumns: [] },
      result: undefined,
    };
  });
}
