import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { importContent, storedRows } from "@/test-support/fixtures";
import { run } from "@/test-support/imports";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { commit } from "../records/commit";
import { importAtOnce } from "./import-source";
import { stageTable } from "./import-table";

const kind = "billboards";
const NOTHING = { new: 0, gone: 0, repriced: 0, moved: 0, editsOverFile: [], editsLost: [] };
const remap = (name, more) => run("remap", { kind, name, ...more });
const download = async (name) =>
  Promise.all(["rows", "rejects"].map(async (what) => text((await run(what, { kind, name })).chunks)));
const GRID = `Title

Address,Position,Impacts (000s),Monthly Rate,Omega,Note
Ash,"40.7111, -74.0011",12.3,"EUR 1,000.50",300,x
Lost,,1,EUR 5,5,
Birch,"40.7121, -74.0012",0.7,TBD,400,
Cedar,"40.7131, -74.0013",5,EUR 333,500,=1`;

/** Leaves the record as releases before readings were recorded wrote it. */
async function forgetReading(name) {
  const { version } = findDataset(await readCatalogue(), kind, name);
  await commit((records, write) =>
    write.put("version", version, { ...records.get("version", version), reading: undefined }),
  );
}

test.each([["recorded"], ["unrecorded"]])(
  "with its reading %s, changing nothing changes nothing, and a column can be put right",
  async (state) => {
    const name = `remap ${state}`;
    await importContent(kind, name, GRID.replace("Note", `Note ${state}`), {
      reachPeriod: "day",
      vendor: state === "recorded" ? "Hushco" : undefined,
    });
    if (state === "unrecorded") await forgetReading(name);
    await run("changePoint", { kind, name, id: "6", point: { name: "Mine" } });
    const before = await download(name);
    expect(await remap(name)).toMatchObject({ name, imported: 3, rejected: 1, currency: "EUR", changes: NOTHING });
    expect(await download(name)).toEqual(before);

    const costs = async () => (await storedRows(kind, name)).map((row) => `${row.id} ${row.name} ${row.cost}`).sort();
    await remap(name, { costPeriod: "2weeks" });
    expect(await costs()).toEqual(["4 Ash 2001", "6 Mine null", "7 Cedar 666"]);
    expect(await remap(name, { map: ["cost=Omega"] })).toMatchObject({ currency: "EUR", changes: { repriced: 3 } });
    expect(await costs()).toEqual(["4 Ash 300", "6 Mine 400", "7 Cedar 500"]);
    await remap(name, { map: ["cost=Monthly Rate"] });
    expect((await download(name))[0]).toEqual(before[0]);
  },
);

test("hidden rows are taken in, with their typed numbers", async () => {
  const options = { kind, name: "remap hidden", map: {} };
  const rows = [
    { line: 2, cells: [40.711, -74.001, 1] },
    { line: 3, cells: [40.712, -74.002, 1.234], isHidden: true },
    { line: 4, cells: [40.713, -74.003, 3] },
  ];
  const table = {
    headers: ["lat", "lon", "cost"],
    async *read() {
      yield { rows, progress: 1 };
    },
  };
  const { rejections } = await importAtOnce(
    (version) => stageTable({ table, options, source: "a.xlsx" }, options.name, version, {}),
    options,
    {},
  );
  expect(await remap(options.name)).toMatchObject({ rejections, changes: NOTHING });
  expect(await remap(options.name, rejections[0].remedy.options)).toMatchObject({ rejected: 0, changes: { new: 1 } });
  expect((await storedRows(kind, options.name)).map(({ id, cost }) => `${id} ${cost}`)).toEqual([
    "2 1",
    "3 1.234",
    "4 3",
  ]);
});

test("a reopened dataset previews as an upload, and cannot overwrite a later import", async () => {
  const name = "remap stale";
  await importContent(kind, name, GRID);
  const { upload } = await run("reopenDataset", { kind, name });
  expect(await run("previewUpload", { upload, options: { kind }, name })).toMatchObject({
    headers: ["Address", "Position", "Impacts (000s)", "Monthly Rate", "Omega", "Note"],
    reading: { costPeriod: "month", currency: "EUR" },
  });
  await importContent(kind, name, GRID);
  const { id } = await run("startImport", { upload, options: { kind, name } });
  await expect
    .poll(async () => (await run("imports", {})).jobs.find((job) => job.id === id).failure?.message)
    .toContain("imported again");
});

test("a scale in a second header row and costs in another currency stay as they were read", async () => {
  const name = "remap notes";
  const grid =
    "id,lat,lon,Impressions,Rate,Currency\n,,,(000s),,\na,40.711,-74.001,12,100,USD\nb,40.712,-74.001,3,200,EUR";
  await importContent(kind, name, grid, { currency: "USD" });
  await remap(name);
  expect(await storedRows(kind, name)).toMatchObject([
    { reach: 12_000, cost: 100 },
    { reach: 3000, cost: null },
  ]);
});
