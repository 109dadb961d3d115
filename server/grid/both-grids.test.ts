// A search's grid is SQL and a plan's is TypeScript, so each case is asked of both.

import { beforeAll, describe, expect, test } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { runOperation } from "../operations/run-operation";

const call = (name, input) => runOperation(name, input, { actor: { role: "planner" }, origin: "" });

const sources = {};
beforeAll(async () => {
  await importContent(
    "billboards",
    "both grids",
    `id;name;lat;lon;reach;cost;vendor;Height;Built;Street
B10;Zoo gate;10.001;179.999;1000;400;Hush;1.250,5;02/03/2020;Elm St
b2;école;10.002;-179.999;4000;800;Hush;9,5;13/01/2020;100% Road
B1;;10.003;179.998;;100;;;01/02/2021;Rue de l'ÉGLISE
B3;Dock;10.104;179.998;2000;1200;Other;TBD;;Oak St`,
    { currency: "USD", fresh: true },
  );
  await importContent("places", "both grids", "id,name,lat,lon\ns1,5 Quay St,10,179.999\ns2,15 Hill St,10.1,179.999");
  const search = { billboards: ["both grids"], places: "both grids", radiusM: 1000 };
  sources.search = { search };
  sources.plan = {
    plan: await call("draftPlan", { ...search, budget: 10_000, weeks: 8, pins: ["B10", "b2", "B1", "B3"] }),
  };
});

describe.each(["search", "plan"])("a %s's grid", (kind) => {
  const list = async (name, input) =>
    (await call(name, { source: sources[kind], ...input })).map(({ id }) => id).join(" ");

  test.each([
    ["id", "B1 b2 B3 B10", "B10 B3 b2 B1"],
    ["name", "B3 b2 B10 B1", "B10 b2 B3 B1"],
    ["reach", "B10 B3 b2 B1", "b2 B3 B10 B1"],
    ["cpm", "b2 B10 B3 B1", "B3 B10 b2 B1"],
    [{ header: "Height" }, "b2 B10 B3 B1", "B10 b2 B3 B1"],
    [{ header: "Built" }, "b2 B10 B1 B3", "B1 B10 b2 B3"],
    [{ header: "Street" }, "b2 B10 B3 B1", "B1 B3 B10 b2"],
  ])("sorts by %j as people read, with blanks last", async (column, up, down) => {
    expect(await list("gridPage", { sort: { column } })).toBe(up);
    expect(await list("gridPage", { sort: { column, isDescending: true } })).toBe(down);
  });

  test("sorts by the nearest place's name", async () => {
    expect(await list("gridPage", { sort: { column: "nearestPlaceName" } })).toMatch(/ B3$/);
  });

  test.each([
    ["st hush", "B10"],
    ["ÉCOLE", "b2"],
    ["l'église", "B1"],
    ["elm Street", "B10"],
    ["100% rd", "b2"],
    ["hush 10", "B10"],
    ["%", "b2"],
    ["_", ""],
  ])("finds %s in fields and in the file's own columns", async (find, ids) => {
    expect(await list("gridPage", { find })).toBe(ids);
  });

  test("finds a place by the same rules", async () => {
    const { rows } = await call("placeRows", { source: sources[kind], find: "5 street" });
    expect(rows.map(({ id }) => id)).toEqual(["s1"]);
  });

  test("a found row keeps its number, and its other columns", async () => {
    const all = await call("gridPage", { source: sources[kind] });
    expect(all.map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
    for (const row of all)
      expect(await call("gridPage", { source: sources[kind], find: row.extra.Street })).toEqual([row]);
  });

  test("a lasso selects across longitude 180", async () => {
    const area = [
      [10, 179.9985],
      [10, -179.99],
      [10.01, -179.99],
      [10.01, 179.9985],
    ].map(([lat, lon]) => ({ lat, lon }));
    expect(await list("gridSelection", { area, sort: { column: "id" } })).toBe("b2 B10");
  });

  test("subtotals leave a billboard of unknown audience out of the CPM", async () => {
    const [spend, impressions] = kind === "plan" ? [2, 8] : [1, 1];
    expect(await call("gridSubtotals", { source: sources[kind], by: "vendor" })).toEqual({
      total: { billboards: 4, spend: 2500 * spend, impressions: 7000 * impressions, cpm: expect.closeTo(85.71, 2) },
      groups: [
        { label: "Hush", billboards: 2, spend: 1200 * spend, impressions: 5000 * impressions, cpm: 60 },
        { label: "Other", billboards: 1, spend: 1200 * spend, impressions: 2000 * impressions, cpm: 150 },
        { label: "", billboards: 1, spend: 100 * spend, impressions: null, cpm: null },
      ],
      groupCount: 3,
    });
    expect(await list("gridPage", { group: { by: "vendor", label: "" } })).toBe("B1");
  });
});
