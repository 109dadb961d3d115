import { cellToParent, latLngToCell } from "h3-js";
import { beforeAll, expect, test } from "vitest";
import { boundsOfPoint, contains, padBounds } from "@/lib/geo/bounds";
import { planRequestSchema } from "@/lib/plan-request";
import { importContent, importWorld, requestFor } from "@/test-support/fixtures";
import { answerRequest, bruteForce, travel } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "@/test-support/synthetic-points";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";
import { resolveScope } from "../search";
import { inventoryLayer, matchLayer } from "./billboard-layer";
import { placeLayer, uncoveredLayer } from "./place-layer";
import { planLayer } from "./plan-layer";
import { queryExtent } from "./query-extent";
import { siteAt } from "./site-at";

const world = syntheticWorld(2, { Fiji: AWKWARD_SPOTS.Fiji }, { placesPerSpot: 40, farthestM: 20_000 });
const radiusM = 1500;
const bounds = padBounds(boundsOfPoint(AWKWARD_SPOTS.Fiji), 600);
const { matches, pairs } = bruteForce(world.billboards, world.places, { radiusM });
const inView = (points) => points.filter((point) => contains(bounds, point));
const sortedLats = (points) => points.map(({ lat }) => lat).sort((a, b) => a - b);
let scope;

beforeAll(async () => {
  await importWorld("fiji", world);
  scope = await resolveScope(requestFor("fiji", { radiusM }));
});

test("zoomed in, a view across longitude 180 holds exactly its own matches and billboards", async () => {
  expect(inView(matches).length).toBeGreaterThan(0);
  expect(inView(matches).length).toBeLessThan(matches.length);
  expect((await matchLayer(scope, { bounds, zoom: 13 })).lats).toEqual(sortedLats(inView(matches)));
  expect((await inventoryLayer(scope, { bounds, zoom: 13 })).lats).toEqual(sortedLats(inView(world.billboards)));
});

test("zoomed out, matches are counted by cell", async () => {
  const { resolution, cells, counts } = await matchLayer(scope, { bounds, zoom: 7 });
  const expected = {};
  for (const cell of inView(matches).map(({ lat, lon }) => cellToParent(latLngToCell(lat, lon, 10), resolution)))
    expected[cell] = (expected[cell] ?? 0) + 1;
  expect(Object.fromEntries(cells.map((cell, index) => [cell, counts[index]]))).toEqual(expected);
});

test("a view has every place whose circle reaches a billboard in it", async () => {
  const { places } = await placeLayer(scope, { bounds, zoom: 13 });
  const needed = pairs.filter(([billboard]) => contains(bounds, billboard)).map(([, place]) => place.id);
  expect(needed).not.toEqual([]);
  expect(places.map(({ id }) => id)).toEqual(expect.arrayContaining(needed));
  expect(places.length).toBeLessThan(world.places.length);
});

test("each billboard on a shared coordinate is listed, and one out of range has no nearest place", async () => {
  const sharing = (one) => matches.filter(({ lat, lon }) => lat === one.lat && lon === one.lon);
  const shared = matches.find((match) => sharing(match).length > 2);
  const site = await siteAt(scope, requestFor("fiji", { radiusM }), shared);
  expect(site.billboards.map(({ id, nearest }) => [id, nearest.nearestPlaceId]).sort()).toEqual(
    sharing(shared)
      .map(({ id }) => [id, shared.nearestPlaceId])
      .sort(),
  );
  const lonely = world.billboards.find((billboard) => sharing(billboard).length === 0);
  expect((await siteAt(scope, requestFor("fiji", { radiusM }), lonely)).billboards[0].nearest).toBeNull();
});

test("the extent of data on both sides of longitude 180 is narrow", async () => {
  const { west, east } = await queryExtent(scope);
  expect(west).toBeGreaterThan(179);
  expect(east).toBeLessThan(-179);
});

test("a block that holds the whole inventory counts every match, and every billboard", async () => {
  const block = { bounds: padBounds(bounds, 500_000), zoom: 4 };
  const countAll = ({ counts }) => counts.reduce((sum, count) => sum + count, 0);
  expect(countAll(await matchLayer(scope, block))).toBe(matches.length);
  expect(countAll(await inventoryLayer(scope, block))).toBe(world.billboards.length);
});

test("in a large inventory both layers draw points where a view has few billboards, and cells where it has many", async () => {
  const crowd = "crowd,-16.5,179.5,1,1,Poster\n".repeat(30_001);
  await importContent("billboards", "large", `${toCsv(world.billboards)}\n${crowd}`);
  const large = await resolveScope(requestFor("fiji", { billboards: ["large"], radiusM }));
  expect((await matchLayer(large, { bounds, zoom: 13 })).lats).toEqual(sortedLats(inView(matches)));
  expect((await inventoryLayer(large, { bounds, zoom: 13 })).lats).toEqual(sortedLats(inView(world.billboards)));
  const block = { bounds: padBounds(boundsOfPoint({ lat: -16.5, lon: 179.5 }), 600), zoom: 13 };
  expect(await matchLayer(large, block)).toMatchObject({ form: "cells", counts: [] });
  expect(await inventoryLayer(large, block)).toMatchObject({ form: "cells", counts: [30_001] });
});

test("a view has the uncovered places whose circles reach it", async () => {
  const asked = { radiusM: 50, filters: [{ column: "format", operator: "=", value: "Poster" }] };
  const request = requestFor("fiji", asked);
  const [few, { covered }] = [await resolveScope(request), answerRequest(world, request)];
  const listIds = async (layer) => (await layer(few, { bounds, zoom: 13 })).places.map(({ id }) => id).sort();
  const [shown, uncovered] = [await listIds(placeLayer), await listIds(uncoveredLayer)];
  expect(uncovered).toEqual(shown.filter((id) => ![...covered].some((place) => place.id === id)));
  expect(uncovered.length).toBeGreaterThan(0);
  expect(uncovered.length).toBeLessThan(shown.length);
});

test.each([AWKWARD_SPOTS.Fiji, AWKWARD_SPOTS.Trondheim])(
  "at %j a place is in a view, and in a plan's, only if its own circle reaches it",
  async (spot) => {
    const places = [0, 90, 180, 270].flatMap((bearing) =>
      [
        ["wide", 9000, "10km"],
        ["short", 9000, "5km"],
        ["usual", 900, ""],
        ["far", 9000, ""],
      ].map(([id, metres, Radius]) => ({
        id: `${id} ${bearing}`,
        ...travel(spot, bearing, metres),
        Radius,
      })),
    );
    await importWorld("reaching", { places, billboards: [{ id: "b", ...spot, cost: 1 }] });
    const request = requestFor("reaching", { radiusColumn: "Radius" });
    const block = { bounds: padBounds(boundsOfPoint(spot), 50), zoom: 16 };
    const brief = ({ places }) => places.map(({ id, radiusM }) => [id, radiusM]).sort();
    const expected = places
      .filter(({ id }) => /wide|usual/.test(id))
      .map(({ id, Radius }) => [id, Radius ? 10_000 : undefined])
      .sort();
    expect(brief(await placeLayer(await resolveScope(request), block))).toEqual(expected);
    const { draft } = await draftPlan(planRequestSchema.parse({ ...request, budget: 9 }));
    expect(brief(planLayer(await loadPlan({ draft }), block).places)).toEqual(expected);
  },
);

test("places are clustered only where a view has more than 3,000, however wide it is", async () => {
  const crowd = Array.from({ length: 3001 }, (_, id) => ({ id, lat: 40 + id / 1e6, lon: -74 }));
  await importContent("places", "crowd", toCsv([...crowd, { id: "alone", lat: 50, lon: -74 }]));
  const crowded = await resolveScope(requestFor("fiji", { places: "crowd" }));
  for (const halfWidth of [0.1, 45]) {
    const show = (lat) =>
      placeLayer(crowded, {
        bounds: { west: -74 - halfWidth, east: -74 + halfWidth, south: lat - 1, north: lat + 1 },
        zoom: 5,
      });
    expect((await show(40)).clusters.reduce((sum, { count }) => sum + count, 0)).toBe(3001);
    expect((await show(50)).places).toMatchObject([{ id: "alone" }]);
  }
});
