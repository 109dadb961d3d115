import { readdirSync } from "node:fs";
import { buffer, text } from "node:stream/consumers";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/node";
import { beforeAll, expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan";
import { importContent, importWorld, requestFor, scratchFolder, searchIn } from "@/test-support/fixtures";
import { bruteForce, distanceM, travel } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "@/test-support/synthetic-points";
import { breakdownOf } from "../coverage/breakdown";
import { coverageCurve } from "../coverage/coverage-curve";
import { excludedPage } from "../coverage/excluded-billboards";
import { uncoveredPage } from "../coverage/uncovered-places";
import { saveFile } from "../export/export-file";
import { exportReport } from "../export/export-report";
import { siteAt } from "../map/site-at";
import { matchValues } from "../search/match-values";
import { resolveScope } from "../search/resolve-scope";
import { makePlan } from "./make-plan";
import { comparePlans, planChanges } from "./plan-changes";
import { deletePlan, listPlans, planOf, savePlan } from "./saved-plans";

const world = syntheticWorld(
  9,
  { Acme: AWKWARD_SPOTS.Fiji, Rival: AWKWARD_SPOTS.Fiji },
  { placesASpot: 30, billboardsAPlace: 4, farthestM: 60_000 },
);
const billboards = world.billboards.map((row, index) => ({
  ...row,
  vendor: `V${index % 3}`,
  Note: index % 7 ? "" : "=SUM(A1)",
}));
const [shops, rivals] = ["Acme", "Rival"].map((name) => world.places.filter(({ brand }) => brand === name));
const filters = [{ column: "format", operator: "!=", value: "screen" }];
const asked = {
  brands: ["Acme"],
  radiusM: 400,
  filters,
  exclusions: [{ places: "campaign", brand: "Rival", radiusM: 150 }],
};

const filtered = billboards.filter(({ format }) => format !== "Screen");
const excluded = bruteForce(filtered, rivals, { radiusM: 150 }).matches;
const eligible = filtered.filter(({ id }) => !excluded.some((other) => other.id === id));
const expected = bruteForce(eligible, shops, asked);
const nearestM = (place, rows) => Math.min(...rows.map((row) => distanceM(row, place)));
let scope;

beforeAll(async () => {
  await importWorld("campaign", { places: world.places, billboards });
  scope = await resolveScope(requestFor("campaign", asked));
});

test("filters and exclusions equal brute force, and an excluded billboard names what removed it", async () => {
  expect((await searchIn("campaign", asked)).billboards.map(({ id }) => id)).toEqual(
    expected.matches.map(({ id }) => id),
  );
  const lost = excluded.filter((row) => nearestM(row, shops) <= asked.radiusM);
  const { total, rows } = await excludedPage(scope, 0);
  const named = (list) =>
    list.map(({ id, nearestPlaceId, distanceM }) => `${id} ${nearestPlaceId} ${distanceM.toFixed(1)}`).sort();
  expect([total, named(rows)]).toEqual([lost.length, named(lost)]);
  expect((await siteAt(scope, lost[0])).billboards[0]).toMatchObject({
    nearest: null,
    excludedBy: { nearestPlaceId: lost[0].nearestPlaceId },
  });
  const counts = await matchValues(requestFor("campaign", asked), { column: "vendor", text: "v1" });
  expect(counts).toEqual([{ value: "V1", count: expected.matches.filter(({ vendor }) => vendor === "V1").length }]);
});

test("an exclusion on a large inventory, which is stored once, removes the same billboards", async () => {
  const faraway = `${"far,50.5,50.5,1,1,Poster,V0,\n".repeat(250_001)}`;
  await importContent("billboards", "padded", `${toCsv(billboards)}\n${faraway}`);
  const { billboards: found } = await searchIn("campaign", { ...asked, billboards: ["padded"] });
  expect(found.map(({ id }) => id)).toEqual(expected.matches.map(({ id }) => id));
});

test("an area astride longitude 180 keeps only what is inside it", async () => {
  const area = [
    [-16.802, 179.998],
    [-16.802, -179.99],
    [-16.79, -179.99],
    [-16.79, 179.998],
  ].map(([lat, lon]) => ({ lat, lon }));
  const inside = billboards.filter(({ lat, lon }) => lat > -16.802 && lat < -16.79 && (lon > 179.998 || lon < -179.99));
  expect((await searchIn("campaign", { area })).matched).toBe(
    bruteForce(inside, world.places, { radiusM: 1000 }).matches.length,
  );
});

test("the curve, the breakdown and each uncovered place's cause and radius equal brute force", async () => {
  for (const { radiusM, covered } of await coverageCurve(scope))
    expect(covered).toBe(shops.filter((shop) => nearestM(shop, eligible) <= radiusM).length);
  for (const { label, covered } of (await breakdownOf(scope)).vendors) {
    expect(covered).toBe(
      bruteForce(
        eligible.filter(({ vendor }) => vendor === label),
        shops,
        asked,
      ).covered.size,
    );
  }
  const causeOf = (shop) =>
    nearestM(shop, filtered) <= 400 ? "excluded" : nearestM(shop, billboards) <= 400 ? "filtered" : "no-inventory";
  const uncovered = shops
    .filter((shop) => !expected.covered.has(shop))
    .sort((a, b) => nearestM(a, eligible) - nearestM(b, eligible));
  expect(uncovered.length).toBeGreaterThan(1);
  expect((await uncoveredPage(scope, 0)).rows).toMatchObject(
    uncovered.map((shop) => ({
      id: shop.id,
      cause: causeOf(shop),
      coverRadiusM: expect.closeTo(nearestM(shop, eligible), 1),
    })),
  );
});

test("every format of export holds the screen's rows and totals, with no formula", async () => {
  const result = await searchIn("campaign", asked);
  const file = async (format) =>
    (await exportReport({ format, source: { search: requestFor("campaign", asked) } })).chunks;
  const csv = Papa.parse(await text(await file("csv")), { header: true, skipEmptyLines: true }).data;
  expect(csv).toMatchObject(
    result.billboards.map(({ rank, id, lon, nearestPlaceId }) => ({
      rank: String(rank),
      id,
      lon: String(lon),
      "nearest place id": nearestPlaceId,
    })),
  );
  expect(new Set(csv.map(({ Note }) => Note))).toEqual(new Set(["", "'=SUM(A1)"]));
  const { features } = JSON.parse(await text(await file("geojson")));
  expect(features.map(({ geometry }) => geometry.coordinates)).toEqual(
    result.billboards.map(({ lat, lon }) => [lon, lat]),
  );

  const [summary, rows, uncovered, exclusions] = (await readWorkbook(await buffer(await file("xlsx")))).map(
    ({ data }) => data,
  );
  expect(Object.fromEntries(summary)).toMatchObject({
    Matches: result.matched,
    "Places covered": result.placesCovered,
    "Four-week cost": result.cost,
  });
  expect(rows.slice(1).map((row) => row[4])).toEqual(result.billboards.map(({ lon }) => lon));
  expect(rows.flat()).toContain("=SUM(A1)");
  expect([uncovered.length - 1, exclusions.length - 1]).toEqual([
    result.places - result.placesCovered,
    (await excludedPage(scope, 0)).total,
  ]);
});

test("an export that fails part-way leaves no file", async () => {
  async function* chunks() {
    yield "id\n";
    throw new Error("lost");
  }
  const folder = scratchFolder();
  await expect(saveFile({ chunks: chunks() }, `${folder}/out.csv`)).rejects.toThrow("lost");
  expect(readdirSync(folder)).toEqual([]);
});

const spot = (km) => travel({ lat: 40, lon: -100 }, 0, km * 1000);
const line = {
  places: [
    ["a", 0],
    ["b", 0.4],
    ["c", 5],
    ["d", 10],
    ["e", 20],
  ].map(([id, km]) => ({ id, ...spot(km) })),
  billboards: [
    ["both", 0.2, 100],
    ["onlyA", -0.3, 60],
    ["onlyB", 0.7, 60],
    ["forC", 5, 30],
    ["ask", 10, null],
  ].map(([id, km, cost]) => ({ id, ...spot(km), reach: id === "onlyA" ? 1100 : 1000, cost })),
};
const requestOf = (more) =>
  planRequestSchema.parse({ billboards: ["line"], places: "line", radiusM: 500, budget: 1000, ...more });
const brief = ({ cost, billboards, uncovered }) => [
  cost,
  billboards
    .map(({ id }) => id)
    .sort()
    .join(),
  uncovered.map(({ id, cause }) => `${id} ${cause}`).join(),
];

test("a plan pays once for a shared billboard, never takes an unpriced one, and obeys pins, bans, prices and weeks", async () => {
  await importWorld("line", line);
  const plan = async (more) => brief(await makePlan(requestOf(more)));
  expect(await plan({})).toEqual([130, "both,forC", "d unpriced,e no-inventory"]);
  expect(await plan({ budget: 200, weeks: 8 })).toEqual([180, "forC,onlyA", "b budget,d unpriced,e no-inventory"]);
  expect(await plan({ bans: ["both", "forC"] })).toEqual([120, "onlyA,onlyB", "c filtered,d unpriced,e no-inventory"]);
  expect(await plan({ pins: ["onlyA"], prices: [{ id: "ask", price: 5 }] })).toEqual([
    155,
    "ask,forC,onlyA,onlyB",
    "e no-inventory",
  ]);
  expect(await plan({ least: 2 })).toEqual([220, "both,onlyA,onlyB", "c no-inventory,d unpriced,e no-inventory"]);
  expect(await plan({ goal: "impressions", most: 1 })).toEqual([150, "forC,onlyA,onlyB", "d unpriced,e no-inventory"]);
  expect(await plan({ budget: 1 })).toEqual([0, "", "a budget,b budget,c budget,d unpriced,e no-inventory"]);
  await importContent("billboards", "twin", toCsv([{ ...line.billboards[3], ...spot(20), cost: 900 }]));
  expect(await plan({ billboards: ["line", "twin"], budget: 200, prices: [{ id: "line/forC", price: 1 }] })).toEqual([
    101,
    "both,forC",
    "d unpriced,e budget",
  ]);
  await expect(plan({ pins: ["ask"] })).rejects.toThrow('"ask" has no price');
  await expect(plan({ pins: ["both"], budget: 50 })).rejects.toThrow("over the budget");
});

test("a saved plan keeps its prices, says what has changed, and catches a save over a newer one", async () => {
  const first = await savePlan({ name: "Spring", source: { request: requestOf({}) } });
  const other = await savePlan({ name: "Other", source: { request: requestOf({ bans: ["both"] }) } });
  expect(await comparePlans([first.id, other.id])).toMatchObject({
    shared: 1,
    only: [{ ids: ["both"] }, { count: 2 }],
  });
  expect(await planChanges(first.id)).toEqual([]);

  await importContent("billboards", "line", toCsv([{ ...line.billboards[0], cost: 120 }]));
  expect(brief((await planOf({ saved: first.id })).plan)[0]).toBe(130);
  expect(await planChanges(first.id)).toEqual([
    { id: "both", change: "cost 100 → 120" },
    { id: "forC", change: "no longer listed" },
  ]);

  const saves = await Promise.allSettled(
    ["Mine", "Theirs"].map((name) => savePlan({ name, source: { saved: first.id }, over: first })),
  );
  expect(saves.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await expect(deletePlan(first)).rejects.toThrow("newer version");
  await deletePlan(other);
  // Other test files save plans in the same database.
  const ours = (await listPlans()).filter(({ id }) => [first.id, other.id].includes(id));
  expect(ours.map(({ id, revision }) => [id, revision])).toEqual([[first.id, 2]]);
});
