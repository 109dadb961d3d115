import { beforeAll, expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { filterColumns } from "@/lib/filter-columns";
import { findIds, readDatasets } from "@/test-support/filtered-ids";
import { importContent, storedRows } from "@/test-support/fixtures";
import { listDatasets } from "../datasets/catalogue";
import { addPoint, changePoint } from "../datasets/edit-point";

const kind = "billboards";
// Synthetic grids, each with its own way of saying when a billboard is free.
const PARTS = `id,Latitude,Longitude,Weekly Rate,Production,Install,Available from,Available to
a,40.701,-73.901,$100,100,50,2027-03-01,2027-06-30
b,40.702,-73.901,$300,200,50,2027-03-20,2027-04-30`;
const GRIDS = {
  "fed parts": PARTS,
  "fed spanish": `id,Latitud,Longitud,Tarifa semanal,Montaje,Disponible desde
c,40.701,-73.902,$100,120,05/03/2027
d,40.702,-73.902,$200,Included,25/03/2027`,
  "fed ranges": `id,Lat,Lng,Price,Availability
e,40.701,-73.903,$350,2027-03-08 to 2027-05-31
f,40.702,-73.903,$900,2027-05-01 to 2027-07-31`,
  "fed booked": "id,lat,lon,Booked until\ng,40.701,-73.904,2027-03-10",
};
const NAMES = Object.keys(GRIDS);
const MAPS = { "fed spanish": { setupCost: "Montaje" }, "fed booked": { availableFrom: "Booked until" } };
beforeAll(async () => {
  for (const name of NAMES) await importContent(kind, name, GRIDS[name], { map: MAPS[name] ?? {} });
});
const find = async (text, names = NAMES) =>
  (await findIds(await readDatasets(kind, ...names), [parseFilter(text)])).join("");

test.each([
  ["Disponible desde<=10/03/2027", "ace"],
  ["Available from=2027-03-08", "e"],
  ["Disponible desde=05/03/2027", "c"],
  ["Available to>=2027-06-15", "acdfg"],
  ["Booked until>=2027-03-11", "bdf"],
  ["Montaje<=150", "acd"],
  ["Montaje=Included", "d"],
  ["Production<=150", "a"],
])("%s keeps %s", async (text, ids) => expect(await find(text)).toBe(ids));

test("each column is offered once", async () => {
  const listed = await listDatasets();
  const datasets = NAMES.map((name) => listed.find((each) => each.name === name));
  const offered = filterColumns(kind, datasets);
  expect(offered.slice(offered.indexOf("lon") + 1)).toEqual([
    "Weekly Rate",
    "Production",
    "Install",
    "Available from",
    "Available to",
  ]);
});

test("an edit of a field blanks the cells that fed it, until it is undone", async () => {
  const name = "fed edited";
  const load = (text) => importContent(kind, name, text);
  const change = (point) => changePoint({ kind, name, id: "a", point });
  const cells = async () => (await storedRows(kind, name)).find(({ id }) => id === "a").extra;
  await load(PARTS);
  const written = await cells();
  await expect(change({ extra: { Install: "70" } })).rejects.toThrow("Change setupCost instead");
  const added = { id: "n", lat: 40.7, lon: -73.9, extra: { "Available to": "2027-01-01" } };
  await expect(addPoint({ kind, name, point: added })).rejects.toThrow("Change availability instead");

  await change({ availability: "2027-04-10/..", setupCost: 90, cost: 1200.5, extra: written });
  expect([await cells(), await find("Available from<=2027-03-31", [name])]).toEqual([{}, "b"]);
  expect(await find("Available from>=2027-04-10", [name])).toBe("a");
  const { changes } = await load(PARTS.replace("$100", "$110").replace("2027-06-30", "2027-06-29"));
  expect(changes.editsOverFile[0].note).toContain("The 4-week cost stays $1,200.50, though the file says $440.");
  expect([await cells(), changes.editsLost]).toEqual([{}, []]);

  await change({ setupCost: 150 });
  expect(await cells()).toEqual({ Production: "100", Install: "50" });
  await load(PARTS.replace("2027-03-01,2027-06-30", "2027-04-10,"));
  expect(await cells()).toMatchObject({ "Available from": "2027-04-10" });
});
