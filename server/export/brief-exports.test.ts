import { buffer } from "node:stream/consumers";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { beforeAll, expect, test } from "vitest";
import { importBrief } from "@/test-support/brief";
import { solveAndSave } from "@/test-support/changes";
import { importContent } from "@/test-support/fixtures";
import { run } from "@/test-support/imports";
import { nameSheets } from "./name-sheets";

const read = async (format, source) => buffer((await run("export", { format, source })).chunks);
const parse = (csv) => Papa.parse(String(csv), { header: true, skipEmptyLines: true }).data;
const readCsv = async (source) => parse(await read("csv", source));
const readSheets = async (source) =>
  Object.fromEntries((await readWorkbook(await read("xlsx", source))).map(({ sheet, data }) => [sheet, data]));
const NEW = ["media for 8 weeks", "set-up to pay", "rate per cycle", "sold by", "dates confirmed", "other offers"];

let [walls, kiosks, question, brief, sent] = [];
beforeAll(async () => {
  ({ walls, kiosks, question, brief } = await importBrief("exported"));
  await run("changeDataset", { kind: "billboards", name: kiosks, terms: { setupByFormat: [{ format: "", cost: 9 }] } });
  sent = await solveAndSave("Exported", brief);
});

test("a search and a plan price each row alike, after the released columns", async () => {
  for (const source of [{ search: question }, { plan: { saved: sent.id } }]) {
    const rows = await readCsv(source);
    expect(Object.keys(rows[0]).slice(-NEW.length)).toEqual(NEW);
    expect(Object.fromEntries(rows.map((row) => [row.id, NEW.map((header) => row[header])]))).toMatchObject({
      w1: ["800", "77", "100", "week", "yes", `${kiosks}/k1`],
      k2: ["1000", "9", "500", "4 weeks", "no", ""],
    });
  }
});

test.each(["csv", "geojson", "xlsx"])("an import of the %s takes no new column for a field", async (format) => {
  for (const source of [
    { search: question },
    { plan: { saved: sent.id } },
    { search: { ...question, billboards: [kiosks] } },
  ]) {
    const { columns, rejected } = await importContent(
      "billboards",
      "exported back",
      await read(format, source),
      format === "xlsx" ? { sheet: "Billboards" } : {},
    );
    expect([rejected, columns.cost]).toEqual([0, "cost"]);
    expect(NEW.filter((header) => JSON.stringify(columns).includes(header))).toEqual([]);
    const rows = parse(await buffer((await run("rows", { kind: "billboards", name: "exported back" })).chunks));
    expect(rows.find(({ id }) => id === "k2").cost).toBe("500");
  }
});

test("a plan's workbook holds the brief, and marks uncovered priority places", async () => {
  const sheets = await readSheets({ plan: { saved: sent.id } });
  expect(Object.fromEntries(sheets.Summary)).toMatchObject({
    "Flight start": "2027-03-01",
    "Flight end": "2027-04-25",
    Cost: 1886,
    Media: 1800,
    "Set-up": 86,
    CPM: 117.88,
    Priority: "Tier=Top",
    "Priority places covered": 1,
    "Billboards per place, by rule": "Tier=Low:1",
    "At least 20% on North (Zone)": "$1,009, or 53.5%",
  });
  expect(sheets["Uncovered places"].map((row) => [row[0], row[4], row.at(-1)])).toEqual([
    ["id", "cause", "priority"],
    ["s3", "Not free for the flight", "yes"],
  ]);
});

test("each vendor's sheet has only its own changes and no reason, and a comparison gives the same", async () => {
  const revised = await solveAndSave("Exported", { ...brief, from: { saved: sent.id, revision: 1 }, bans: ["w1"] });
  const sheets = await readSheets({ changes: { saved: revised.id } });
  const headers = ["action", "id", "name", "flight start", "flight end", "price", "currency"];
  expect(sheets).toEqual({
    "All changes": [expect.anything(), expect.arrayContaining(["k1"]), expect.arrayContaining(["w1", "Rejected"])],
    [kiosks]: [headers, ["Hold", "k1", null, "2027-03-01", "2027-04-25", 1209, "USD"]],
    "Hush Co": [headers, ["Release", "w1", "Mill wall", "2027-03-01", "2027-04-25", 877, "USD"]],
  });
  expect(await readSheets({ comparison: [sent, revised] })).toEqual(sheets);
  await expect(read("csv", { changes: { saved: sent.id } })).rejects.toThrow("revises no other");
});

test("when the flight moves, a release has the old dates, and what stays is held for the new", async () => {
  const { draft } = await run("plan", { ...brief, start: "2027-03-08", from: { saved: sent.id }, bans: ["w1"] });
  expect(
    (await readCsv({ changes: { draft } })).map((row) => `${row.action} ${row.id} ${row["flight start"]}`),
  ).toEqual(["Hold k1 2027-03-08", "Hold k2 2027-03-08", "Release w1 2027-03-01"]);
});

test("a delisted billboard whose position is unknown is released with no geometry", async () => {
  const from = {
    billboards: [
      { dataset: walls, id: "gone" },
      { dataset: walls, id: "w1" },
    ],
  };
  const { draft } = await run("plan", { ...question, budget: 5000, from, maxNew: 0 });
  expect(JSON.parse(await read("geojson", { changes: { draft } })).features).toMatchObject([
    { geometry: null, properties: { id: "gone", action: "Release", reason: "No longer listed", "flight start": "" } },
  ]);
});

test("sheets get names that Excel accepts", () => {
  const long = "x".repeat(30);
  expect(nameSheets(["A/B", "a:b", "'[*]'", "History", `${long}😀`, `${long}'s`])).toEqual([
    "A B",
    "a b (2)",
    "Sheet",
    "History (2)",
    long,
    `${long.slice(3)} (2)`,
  ]);
});
