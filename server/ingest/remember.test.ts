import { expect, test } from "vitest";
import { importNotes } from "@/lib/import-report";
import { readDatasets } from "@/test-support/filtered-ids";
import { storedRows } from "@/test-support/fixtures";
import { run, runWithFile, uploadContent } from "@/test-support/imports";
import { rememberReading } from "../datasets/remembered-readings";
import { datasetCsv, rejectsCsv } from "../export/dataset-csv";
import { previewSource } from "./open-source";

const kind = "billboards";
const load = (name, content, more = {}) => runWithFile("import", { kind, name, ...more }, content);
const first = async (name, of = kind) => (await storedRows(of, name))[0];

test("the same headers get last time's reading, but not its vendor or currency, until fresh forgets", async () => {
  const [grid, again] = [
    "id,lat,lon,Rate,Alpha\na,40.711,-74.001,4400,825",
    "ALPHA,rate,lon,lat,id\n500,900,-74.001,40.711,a",
  ];
  await load("memo 1", grid, { map: ["cost=5"], costPeriod: "week", vendor: "Hushco", currency: "CAD" });
  await run("deleteDataset", { kind, name: "memo 1" });
  const preview = await run("previewUpload", { upload: await uploadContent(again), options: { kind } });
  expect(preview.remembered).toEqual({ map: { cost: "ALPHA" }, costPeriod: "week" });
  expect(await load("memo 2", again)).toMatchObject({ remembered: true, currency: "" });
  expect(await first("memo 2")).toMatchObject({ cost: 2000, vendor: "" });

  await load("memo 2", again, { map: ["cost=rate"], dryRun: true });
  expect(await load("memo 3", again)).toMatchObject({ costPeriod: "week" });
  expect(await load("memo 3", again, { map: ["cost=rate"] })).toMatchObject({ costPeriod: "4weeks" });
  await load("memo 3", again, { fresh: true });
  expect(await load("memo 4", grid)).not.toHaveProperty("remembered");
});

test("a replacement takes over whose file it is, and the columns that still exist", async () => {
  const name = "memo own";
  await load(name, "id,lat,lon,Rate,Beta,Spot\na,40.711,-74.001,4400,3300,x", {
    map: ["cost=Beta", "name=Spot"],
    vendor: "Hushco",
    currency: "CAD",
  });
  expect(await load(name, "id,lat,lon,Rate,Beta,More\na,40.711,-74.001,$4400,$3400,x")).toMatchObject({
    currency: "CAD",
  });
  expect(await first(name)).toMatchObject({ cost: 3400, vendor: "Hushco", name: "" });
  expect(await load(name, "id,lat,lon,Rate,Beta,More\na,40.711,-74.001,EUR 4400,EUR 3500,x")).toMatchObject({
    currency: "EUR",
  });
  expect((await first(name)).cost).toBe(3500);
});

test("a remembered choice gives way to what the file shows", async () => {
  const name = "memo shown";
  const grid = (...rows) => ["id,lat,lon,cost,Gamma", ...rows].join("\n");
  await load(name, grid("a,-122.411,37.771,1.250,"), { map: ["lat=lon", "lon=lat"], decimal: "comma" });
  expect(await first(name)).toMatchObject({ lat: 37.771, cost: 1250 });
  await load(name, grid("a,37.771,-122.411,1.250,", "b,37.772,-122.412,12.50,"));
  expect(await first(name)).toMatchObject({ lat: 37.771, cost: 1.25 });
});

test("only the last 200 readings are kept", () => {
  const removed = [];
  const records = { entries: () => Array.from({ length: 200 }, (_, index) => [`k${index}`, {}]) };
  const write = { put: () => undefined, remove: (_, id) => removed.push(id) };
  rememberReading(records, write, "k7", { choices: { decimal: "comma" } });
  rememberReading(records, write, "other", { choices: { decimal: "comma" } });
  expect(removed).toEqual(["k0"]);
});

test("a dataset keeps its way with strays and hidden rows, and shows its vendor when mapped again", async () => {
  const name = "memo strays";
  const rows = Array.from({ length: 30 }, (_, at) => `r${at},40.7${at}1,${at === 7 ? "" : "-"}74.0${at}1,x`);
  const grid = ["id,lat,lon,Delta", ...rows].join("\n");
  expect(await load(name, grid)).toMatchObject({ rejected: 1 });
  const choices = { strays: "correct", hiddenRows: "keep", vendor: "Hushco" };
  await load(name, grid, choices);
  const report = await load(name, grid);
  expect(report).toMatchObject({ rejected: 0, changes: { gone: 0 }, rememberedChoices: choices });
  expect(importNotes(report).join()).toContain("Hidden rows are imported too");
  expect(await load("memo strays 2", grid)).toMatchObject({ rejected: 1 });

  const [dataset] = await readDatasets(kind, name);
  expect(await previewSource(dataset, { kind, map: {} })).toMatchObject({ owner: "Hushco" });
  for (const download of [datasetCsv, rejectsCsv])
    expect(JSON.stringify(await download({ kind, name: dataset.id }))).toContain("strays");
});
