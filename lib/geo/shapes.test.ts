import { expect, test } from "vitest";
import { distanceM, travel } from "@/test-support/oracle";
import { AWKWARD_SPOTS } from "@/test-support/synthetic-points";
import { boundsOfPoint, contains, containsBounds, padBounds } from "./bounds";
import { circleRing } from "./circle";
import { findTileBlock } from "./mercator";

const cases = Object.entries(AWKWARD_SPOTS).flatMap(([name, spot]) =>
  [50, 1000, 80_467].map((radiusM) => ({ name, spot, radiusM })),
);

test("a drawn circle is within 10 cm of the radius all round", () => {
  for (const { name, spot, radiusM } of cases) {
    const errors = circleRing(spot, radiusM).map(([lon, lat]) => Math.abs(distanceM(spot, { lat, lon }) - radiusM));
    expect(errors.length, name).toBeGreaterThan(20);
    expect(Math.max(...errors), name).toBeLessThan(0.1);
  }
});

test("a circle across longitude 180 runs on rather than wrapping", () => {
  const lons = circleRing({ lat: -16.8, lon: 179.995 }, 2000).map(([lon]) => lon);
  expect(Math.min(...lons)).toBeGreaterThan(179.9);
  expect(Math.max(...lons)).toBeGreaterThan(180);
});

test("padded bounds hold every point within the padding", () => {
  for (const { name, spot, radiusM } of cases) {
    const padded = padBounds(boundsOfPoint(spot), radiusM);
    for (let bearing = 0; bearing < 360; bearing += 5)
      expect(contains(padded, travel(spot, bearing, radiusM)), name).toBe(true);
  }
});

test("a block of tiles covers its view, across longitude 180 too, and survives a small pan", () => {
  const view = { west: 179.9, south: -17, east: -179.9, north: -16.7 };
  const { bounds } = findTileBlock(view, 10.2);
  expect(
    contains(bounds, { lat: view.south, lon: view.west }) && contains(bounds, { lat: view.north, lon: view.east }),
  ).toBe(true);
  expect(contains(bounds, { lat: -16.8, lon: 0 })).toBe(false);
  expect(findTileBlock({ ...view, west: 179.901, east: -179.899 }, 10.3).bounds).toEqual(bounds);
});

test.each([
  [[-130, -60], [-120, -70], true],
  [[-130, -60], [-120, -50], false],
  [[-130, -60], [-140, -70], false],
  [[170, -170], [179, -179], true],
  [[-170, 170], [160, -160], false],
  [[-180, 180], [179, -179], true],
])("whether longitudes %j hold %j", (outer, inner, isHeld) => {
  const box = ([west, east], north = 10) => ({ west, east, south: 0, north });
  expect([containsBounds(box(outer), box(inner)), containsBounds(box(outer), box(inner, 11))]).toEqual([isHeld, false]);
});
