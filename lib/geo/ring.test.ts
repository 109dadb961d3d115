import fc from "fast-check";
import { cellToBoundary, cellToParent, gridDisk, gridDiskDistances, latLngToCell } from "h3-js";
import { expect, test } from "vitest";
import { distanceM, travel } from "@/test-support/oracle";
import { AWKWARD_SPOTS } from "@/test-support/synthetic-points";
import {
  automaticRing,
  farthestM,
  heldRadiusM,
  heldRootsM,
  holdsCircle,
  innerResolution,
  RESOLUTIONS,
  rootRing,
  smallestSafeK,
} from "./ring";

const between = (min, max) => fc.noBias(fc.integer({ min: 0, max: 1e9 })).map((n) => min + ((max - min) * n) / 1e9);
const anywhere = fc.record({ lat: between(-90, 90), lon: between(-180, 180) });
const corners = (cell) => cellToBoundary(cell).map(([lat, lon]) => ({ lat, lon }));

/** A ring whose centre is anywhere, or within a few cells of a pentagon, a pole or longitude 180. */
const placedRing = fc
  .record({
    resolution: fc.constantFrom(...RESOLUTIONS),
    k: fc.integer({ min: 0, max: 7 }),
    spot: fc.oneof(anywhere, fc.constantFrom(...Object.values(AWKWARD_SPOTS))),
    bearing: between(0, 360),
    cellsAway: between(0, 4),
  })
  .map(({ resolution, k, spot, bearing, cellsAway }) => {
    const { lat, lon } = travel(spot, bearing, (cellsAway * farthestM({ resolution, k: 0 })) / 2);
    const rings = gridDiskDistances(latLngToCell(lat, lon, resolution), k + 1);
    // The worst place to stand is a corner of the centre cell.
    const spans = (cells) =>
      corners(rings[0][0]).flatMap((from) => cells.flatMap(corners).map((to) => distanceM(from, to)));
    return { ring: { resolution, k }, toRim: spans(rings[k]), toOutside: spans(rings[k + 1]) };
  });

test("a ring holds everything within its held radius, and nothing past its farthest", () => {
  fc.assert(
    fc.property(placedRing, ({ ring, toRim, toOutside }) => {
      expect(Math.min(toRim.length, toOutside.length)).toBeGreaterThan(0);
      expect(Math.min(...toOutside)).toBeGreaterThanOrEqual(heldRadiusM(ring));
      expect(Math.max(...toRim)).toBeLessThanOrEqual(farthestM(ring));
    }),
    { seed: 1, numRuns: 600 },
  );
});

test("a tree's root ring holds the ancestor of every billboard on a circle's rim", () => {
  const spot = fc.oneof(anywhere, fc.constantFrom(...Object.values(AWKWARD_SPOTS)));
  fc.assert(
    fc.property(spot, between(0, 1), (near, step) => {
      const { resolution, k } = rootRing(50 * (80_467.2 / 50) ** step);
      const centre = latLngToCell(near.lat, near.lon, resolution);
      const ring = new Set(gridDisk(centre, k));
      const rim = corners(centre).flatMap((from) =>
        Array.from({ length: 36 }, (_, turn) => travel(from, 10 * turn, heldRootsM({ resolution, k }))),
      );
      expect(heldRootsM({ resolution, k })).toBeGreaterThanOrEqual(50 * (80_467.2 / 50) ** step);
      expect(rim.filter(({ lat, lon }) => !ring.has(cellToParent(latLngToCell(lat, lon, 10), resolution)))).toEqual([]);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("the automatic ring holds the circle, and the inner cell lies inside it", () => {
  let innerRings = 0;
  fc.assert(
    fc.property(between(50, 80_467.2), (radiusM) => {
      const ring = automaticRing(radiusM);
      expect(holdsCircle(ring, radiusM)).toBe(true);
      expect(holdsCircle({ ...ring, k: ring.k - 1 }, radiusM)).toBe(false);
      const inner = innerResolution(radiusM);
      if (!inner) return;
      innerRings++;
      expect(farthestM({ resolution: inner, k: 0 })).toBeLessThanOrEqual(radiusM);
    }),
    { seed: 2, numRuns: 1000 },
  );
  expect(innerRings).toBeGreaterThan(500);
});

test("5 km at resolution 8 takes at least the k = 9 that Trondheim needs", () => {
  expect(smallestSafeK(8, 5000)).toBeGreaterThanOrEqual(9);
});
