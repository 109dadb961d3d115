import { latLngToCell } from "h3-js";
import { beforeAll, expect, test } from "vitest";
import { boundsOfPoint, contains, padBounds } from "@/lib/geo/bounds";
import { importWorld, requestFor } from "@/test-support/fixtures";
import { bruteForce } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { forgetAnswers } from "../clickhouse/cached-query";
import { sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { buildNearest } from "../search/nearest-store";
import { resolveScope } from "../search/resolve-scope";
import { inventoryLayer, matchLayer } from "./billboard-layer";
import { placeLayer } from "./place-layer";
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
  for (const cell of inView(matches).map(({ lat, lon }) => latLngToCell(lat, lon, resolution)))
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
  const site = await siteAt(scope, shared);
  expect(site.billboards.map(({ id, nearest }) => [id, nearest.nearestPlaceId]).sort()).toEqual(
    sharing(shared)
      .map(({ id }) => [id, shared.nearestPlaceId])
      .sort(),
  );
  const lonely = world.billboards.find((billboard) => sharing(billboard).length === 0);
  expect((await siteAt(scope, lonely)).billboards[0].nearest).toBeNull();
});

test("the extent of data on both sides of longitude 180 is narrow", async () => {
  const { west, east } = await queryExtent(scope);
  expect(west).toBeGreaterThan(179);
  expect(east).toBeLessThan(-179);
});

test("the nearest table draws the same map as the join, and it is the table that answers", async () => {
  const tidy = ({ cells, counts, lats }) => lats ?? cells.map((cell, index) => `${cell} ${counts[index]}`).sort();
  const layers = async () => (await Promise.all([13, 4].map((zoom) => matchLayer(scope, { bounds, zoom })))).map(tidy);
  const joined = await layers();
  const { table } = await buildNearest(scope, "billboards", false);
  expect(await layers()).toEqual(joined);

  // Only an answer from the table can lack the rows that are put out of range in it.
  await execute(sql`ALTER TABLE ${table} UPDATE chord2 = 1e30 WHERE reach IS NULL`);
  forgetAnswers();
  const left = inView(matches).filter(({ reach }) => reach !== null);
  expect(left.length).toBeGreaterThan(0);
  expect(left.length).toBeLessThan(inView(matches).length);
  expect((await matchLayer(scope, { bounds, zoom: 13 })).lats).toEqual(sortedLats(left));
  const { counts } = await matchLayer(scope, { bounds, zoom: 4 });
  expect(counts.reduce((sum, count) => sum + count, 0)).toBe(left.length);
});
