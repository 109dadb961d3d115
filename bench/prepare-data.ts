import { DEMO_NAME } from "@/lib/dataset";
import { param, sql } from "@/server/clickhouse/sql";
import { execute } from "@/server/clickhouse/write";
import { currentDatasets, findDataset, readCatalogue } from "@/server/datasets/catalogue";
import { addPoint, changePoint, readPoint, removePoint } from "@/server/datasets/edit-point";
import { selectRows } from "@/server/datasets/select-rows";
import { writeVersion } from "@/server/datasets/write-version";
import { createDemo, generate } from "@/server/demo/create-demo";
import { DEMO_SCALES } from "@/server/demo/demo-scales";
import { insertDemoBillboards } from "@/server/demo/insert-demo-billboards";
import { runCommand } from "./processes";
import { say } from "./say";
import { PILE, PILE_SHOPS, SMALL_BILLBOARDS, SMALL_SHOPS, writeCsv } from "./synthetic-files";

/** The national inventory without reach and cost, one a tenth of its size, and a copy with edits. */
export const STRIPPED = "stripped";
export const TENTH = "tenth";
export const EDITED = "edited";
const EDITS = 1000;

const { billboards: ROWS, places: PLACES } = DEMO_SCALES.national;

/** Makes whichever of the benchmark's datasets its folder lacks. */
export async function prepareData(): Promise<void> {
  const existing = currentDatasets(await readCatalogue());
  const make = async (name: string, rows: number, work: () => Promise<unknown>): Promise<void> => {
    if (existing.some((dataset) => dataset.name === name && dataset.importedRows === rows)) return;
    say(`Making the dataset "${name}", once…`);
    await work();
  };
  await make(DEMO_NAME, PLACES, () => createDemo("national", () => undefined));
  for (const [name, rows] of Object.entries({ [TENTH]: ROWS / 10, [EDITED]: ROWS }))
    await make(name, rows, () => generate("billboards", rows, insertDemoBillboards, () => undefined, name));
  await make(STRIPPED, ROWS, stripValues);
  for (const file of [...SMALL_BILLBOARDS, SMALL_SHOPS, PILE, PILE_SHOPS])
    await make(file.name, file.rows, () => runCommand(["import", file.kind, writeCsv(file), "--name", file.name]));
  await makeEdits();
}

async function stripValues(): Promise<void> {
  const demo = findDataset(await readCatalogue(), "billboards", DEMO_NAME);
  await writeVersion("billboards", STRIPPED, {}, async (version) => {
    await execute(sql`
      INSERT INTO billboards (version, key, id, name, market, lat, lon, format, vendor)
      SELECT ${param("UInt64", version)}, key, id, name, market, lat, lon, format, vendor FROM billboards WHERE ${selectRows([demo])}`);
    return {
      facts: { importedRows: ROWS, rejected: 0, synthetic: true, currency: "", source: "", extraColumns: [] },
      result: undefined,
    };
  });
}

/** A quarter each of new prices, moves, additions and removals, all over the country. */
async function makeEdits(): Promise<void> {
  const { version, revision } = findDataset(await readCatalogue(), "billboards", EDITED);
  if (revision < EDITS) say(`Making ${EDITS - revision} edits, once…`);
  for (let edit = revision; edit < EDITS; edit++) {
    const dataset = { kind: "billboards", name: EDITED, version } as const;
    const ref = { ...dataset, key: edit * (ROWS / EDITS) };
    const { point } = await readPoint(ref);
    const lat = point.lat + 0.002;
    if (edit % 4 === 0) await changePoint({ ...ref, point: { cost: 0.8 * (point.cost ?? 100) } });
    if (edit % 4 === 1) await changePoint({ ...ref, point: { lat } });
    if (edit % 4 === 2) await addPoint({ ...dataset, point: { ...point, id: `added-${edit}`, lat } });
    if (edit % 4 === 3) await removePoint(ref);
  }
}
