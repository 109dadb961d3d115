import { beforeAll, expect, test, vi } from "vitest";
import { filterText, parseFilter } from "@/lib/filter";
import { filterColumns } from "@/lib/filter-columns";
import { planRequestSchema } from "@/lib/plan-request";
import { findIds, readDatasets } from "@/test-support/filtered-ids";
import { importContent, requestFor } from "@/test-support/fixtures";
import { changeCommand } from "../cli/change-command";
import { runAsHost } from "../cli/run-as-host";
import { searchCommand } from "../cli/search-command";
import { queryBreakdown } from "../coverage/query-breakdown";
import { changePoint } from "../datasets/edit-point";
import { changeDataset } from "../datasets/manage-dataset";
import { draftPlan } from "../plan/drafts";
import { commit } from "../records/commit";
import { resolveScope } from "../search";

// Synthetic grids of three vendors, all within 500 m of one shop.
const NORTH = `id,lat,lon,Borough,Weekly Rate,Lit?,Vendor,Format
a,40.701,-73.901,Brooklyn,$100,Yes,North,Poster
b,40.702,-73.901,Queens,$300,No,North,Wall`;
const SOUTH = `id,lat,lon,Boro,Cost,Lights,Vendor,SIZE
c,40.701,-73.902,Brooklyn,$400,Yes,South,14x48
d,40.702,-73.902,Bronx,$401,No,South,10x30`;
const WALLS = `id,lat,lon,Cost,Zone
e,40.701,-73.903,350,Brooklyn
f,40.702,-73.903,900,Queens`;
const NAMES = ["grid north", "grid south", "grid walls"];
const importSouth = () => importContent("billboards", NAMES[1], SOUTH, { map: { market: "Boro", size: "" } });

beforeAll(async () => {
  await importContent("billboards", NAMES[0], NORTH, { map: { market: "Borough" } });
  await importSouth();
  await importContent("billboards", NAMES[2], WALLS, { map: { market: "" } });
  await importContent("places", "grid shop", "id,lat,lon\nshop,40.70,-73.90");
});

const read = () => readDatasets("billboards", ...NAMES);
const find = async (texts) => (await findIds(await read(), texts.split(" & ").map(parseFilter))).join("");
const name = (dataset, columnNames) => changeDataset({ kind: "billboards", name: dataset, columnNames });
const question = (more) => requestFor("grid shop", { billboards: NAMES, ...more });

/** Runs a command in this process, and gives what it wrote on standard error. */
async function run(command, ...args) {
  const [out, errors] = ["log", "error"].map((stream) => vi.spyOn(console, stream).mockImplementation(() => {}));
  try {
    await command.parseAsync(args, { from: "user" });
    return errors.mock.calls.join("\n");
  } finally {
    out.mockRestore();
    errors.mockRestore();
  }
}
const search = (...args) =>
  run(searchCommand(), ...NAMES.flatMap((each) => ["--billboards", each]), "--places", "grid shop", ...args);

test.each([
  ["Borough=Brooklyn", "ac"],
  ["boro=Queens & Borough=Bronx", "bd"],
  ["Weekly Rate<=100", "ace"],
  ["Lit?=Yes", "a"],
  ["Lit?!=Yes", "bcdef"],
  ["if-present:Lit?=Yes", "acdef"],
  ["if-present:Lit?!=", "abcdef"],
  ["if-present:Lit?!=No & Lit?!=", "a"],
  ["if-present:Borough=Brooklyn", "acef"],
  ["if-present:format=Poster", "acdef"],
  ["if-present:vendor=North", "ab"],
  ["if-present:Zone>=1", "abcd"],
  ["size=14x48", "c"],
  ["Size=14X48", "c"],
])("%s keeps %s", async (texts, ids) => {
  expect(await find(texts)).toBe(ids);
  expect(texts.split(" & ").map(parseFilter).map(filterText).join(" & ")).toBe(texts);
});

test("an offer field is offered and found only once a dataset states it", async () => {
  expect(filterColumns("billboards", await read())).not.toContain("facing");
  await expect(find("facing=N")).rejects.toThrow('no column "facing"');
  await changePoint({
    kind: "billboards",
    name: NAMES[0],
    id: "b",
    point: { facing: "N", size: "14x48", setupCost: 75 },
  });
  expect(filterColumns("billboards", await read())).toEqual(expect.arrayContaining(["facing", "setupCost"]));
  expect([await find("facing=n"), await find("Set-up cost<=75"), await find("size=14x48")]).toEqual(["b", "b", "bc"]);
});

test("the command line names the command that states a currency, and it works", async () => {
  await expect(search("--radius", "5km")).rejects.toThrow(
    "run: nearboard change billboards 'grid walls' --currency USD",
  );
  await run(changeCommand(), "billboards", "grid walls", "--currency", "usd");
  expect(await search("--radius", "5km")).toBe("");
});

test("the command line says which dataset a filter drops, and when positions are too rough", async () => {
  const notes = await search("--radius", "1/4 mi", "--where", "Borough=Queens");
  expect(notes).toContain('"grid walls" has no column "Borough", so the filter drops its billboards');
  expect(notes).toContain("--where if-present:Borough=Queens");
  expect(notes).toContain("--same-column HEADER=Borough");
  expect(notes).not.toContain("grid south");
  expect(notes).toContain('All of the places in "grid shop" have coordinates rounded');
});

test("a grid with no vendor is in the breakdown under its name", async () => {
  const { vendors } = await queryBreakdown(await resolveScope(question()));
  expect(vendors).toEqual(["North", "South", "grid walls"].map((label) => ({ label, matched: 2, covered: 1 })));
});

test("a common name joins columns, outlasts a rename and an import, and can be taken away", async () => {
  const request = planRequestSchema.parse({
    ...question({ filters: [parseFilter("Borough=Brooklyn")] }),
    budget: 1000,
  });
  expect((await draftPlan(request)).plan.cost).toBe(400);
  await run(changeCommand(), "billboards", NAMES[2], "--same-column", "zone=Borough");
  expect((await draftPlan(request)).plan.cost).toBe(350);
  expect([await find("Borough=Brooklyn"), await find("Zone=Brooklyn")]).toEqual(["ace", "ace"]);

  await changeDataset({ kind: "billboards", name: NAMES[1], newName: "grid s", columnNames: { Lights: "Lit?" } });
  await changeDataset({ kind: "billboards", name: "grid s", newName: NAMES[1] });
  await importSouth();
  expect(await runAsHost("matchValues", { of: question(), column: "Lit?" })).toEqual(
    ["", "No", "Yes"].map((value) => ({ value, count: 2 })),
  );
  await name(NAMES[1], { Lights: "" });
  expect(await find("Lit?=Yes")).toBe("a");
});

test.each([
  [{ Nope: "Lit?" }, 'no column "Nope"'],
  [{ Lights: "boro" }, 'already has a column "boro"'],
  [{ Lights: "One", SIZE: "one" }, 'already has a column "one"'],
  [{ Lights: "reach" }, "map its columns again"],
])("the names %j are refused", (names, message) => expect(name(NAMES[1], names)).rejects.toThrow(message));

test("listing an older import types its columns", async () => {
  const [{ version, columnTypes }] = await read();
  await commit((records, write) => {
    const {
      columnTypes: _types,
      blankFields: _blank,
      coarseCoordinates: _coarse,
      ...older
    } = records.get("version", version);
    write.put("version", version, older);
  });
  const { datasets } = await runAsHost("datasets", {});
  expect(datasets.find((dataset) => dataset.version === version)).toMatchObject({ columnTypes, coarseCoordinates: 0 });
  expect(columnTypes).toEqual({ "Lit?": { type: "text" } });
});
