import { beforeAll, expect, test } from "vitest";
import { boundsOfPoint, boundsOfPoints, contains, padBounds } from "@/lib/geo/bounds";
import { findNearestPlace } from "@/lib/nearest-place";
import { planRequestSchema } from "@/lib/plan-request";
import { importWorld, requestFor } from "@/test-support/fixtures";
import { bruteForce } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { listPlanRows } from "../grid/plan-grid";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";
import { resolveScope } from "../search";
import { matchLayer } from "./billboard-layer";
import { listPlanMarks } from "./plan-marks";
import { queryPlaceExtent } from "./query-extent";

const spot = AWKWARD_SPOTS["New York"];
const made = syntheticWorld(5, { Acme: spot }, { placesPerSpot: 20, farthestM: 8000 });
const billboards = made.billboards.map((billboard, index) => ({
  ...billboard,
  vendor: ["Alder", "Birch", ""][index % 3],
  facing: ["N", "E/F"][index % 2],
}));
const radiusM = 1500;
const request = requestFor("map-columns", { radiusM });
const block = { bounds: padBounds(boundsOfPoint(spot), 1200), zoom: 13 };
const { matches } = bruteForce(billboards, made.places, { radiusM });
const inView = matches.filter((match) => contains(block.bounds, match));
let scope;

beforeAll(async () => {
  await importWorld("map-columns", { billboards, places: made.places });
  scope = await resolveScope(request);
});

test("each match in view comes with its own texts and closeness, and each text is sent once", async () => {
  const layer = await matchLayer(scope, block, ["cost", "vendor", "format", "facing", "share"]);
  const read = (text, index) => layer.texts[text].labels[layer.texts[text].codes[index]];
  const sent = layer.lats.map((lat, at) => [
    lat,
    layer.costs[at],
    read("vendor", at),
    read("format", at),
    read("facing", at),
  ]);
  expect(inView.length).toBeGreaterThan(20);
  expect(inView.length).toBeLessThan(matches.length);
  expect(sent.sort()).toEqual(
    inView.map(({ lat, cost, vendor, format, facing }) => [lat, cost ?? null, vendor, format, facing]).sort(),
  );
  expect(layer.texts.vendor.labels).toHaveLength(3);
  for (const [at, lat] of layer.lats.entries())
    expect(layer.shares[at]).toBeCloseTo(inView.find((match) => match.lat === lat).distanceM / radiusM, 4);
});

test("nothing is sent that was not asked for", async () => {
  const { lats, lons, ...rest } = await matchLayer(scope, block, []);
  expect([lats.length, lons.length]).toEqual([inView.length, inView.length]);
  expect(rest).toEqual({ form: "points", reaches: [], costs: [] });
  expect(Object.keys((await matchLayer(scope, block, ["format"])).texts)).toEqual(["format"]);
});

test("the map finds the same nearest place as the search, and none out of range", () => {
  for (const billboard of billboards) {
    const match = matches.find(({ lat, lon }) => lat === billboard.lat && lon === billboard.lon);
    expect(findNearestPlace(billboard, made.places, radiusM)?.distanceM ?? -1).toBeCloseTo(match?.distanceM ?? -1, 2);
  }
});

test("a plan's marks carry the numbers and rates of the grid's rows, whatever is out of view", async () => {
  const { draft } = await draftPlan(
    planRequestSchema.parse({ ...request, budget: 60_000, goal: "impressions", weeks: 8 }),
  );
  const rows = await listPlanRows({ draft }, { find: "" });
  const brief = ({ rank, id, price, impressions, cpm }) => ({ rank, id, price, impressions, cpm });
  const marks = listPlanMarks(await loadPlan({ draft }), block);
  expect(marks.map(brief)).toEqual(rows.filter((row) => contains(block.bounds, row)).map(brief));
  expect(marks.at(-1).rank).toBeGreaterThan(marks.length);
});

test("the places' extent holds them all, and is absent when none is chosen", async () => {
  const expected = Object.entries(boundsOfPoints(made.places)).map(([side, at]) => [side, expect.closeTo(at, 6)]);
  expect(await queryPlaceExtent(scope)).toEqual(Object.fromEntries(expected));
  const placeFilters = [{ column: "id", operator: "=", value: "no such place" }];
  expect(await queryPlaceExtent(await resolveScope({ ...request, placeFilters }))).toBeUndefined();
});
