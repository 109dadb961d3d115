import { expect, test } from "vitest";
import { travel } from "@/test-support/oracle";
import { findAspect, toMapEllipse } from "./map-ellipse";
import { toPixels } from "./mercator";
import { simplifyOutline } from "./simplify-outline";

test.each([0, 40.7, -34, 64])("at latitude %d a circle's ellipse follows the geodesic rim", (lat) => {
  for (const [radiusM, share] of [
    [50, 1e-5],
    [1000, 1e-5],
    [80_000, 3e-4],
  ]) {
    const centre = { lat, lon: 10 };
    const ellipse = toMapEllipse(centre, radiusM);
    const [x, y] = toPixels(ellipse, 0);
    for (let bearing = 0; bearing < 360; bearing += 15) {
      const [rimX, rimY] = toPixels(travel(centre, bearing, radiusM), 0);
      const reach = Math.hypot((rimX - x) / findAspect(ellipse.lat), rimY - y) / ellipse.halfHeight;
      // `travel` rounds to about a millimetre.
      expect(Math.abs(reach - 1)).toBeLessThan(share + 0.001 / radiusM);
    }
  }
});

test("an outline keeps its corners and loses what lies between them", () => {
  const side = (from, to) =>
    Array.from({ length: 50 }, (_, step) => from.map((at, axis) => at + ((to[axis] - at) * step) / 50));
  const corners = [
    [0, 0],
    [200, 0],
    [200, 100],
    [0, 100],
    [0, 0],
  ];
  const line = [...corners.slice(1).flatMap((to, index) => side(corners[index], to)), [0, 0]];
  expect(simplifyOutline(line, 200)).toEqual(corners);
  expect(simplifyOutline(side([0, 0], [90, 40]), 200)).toHaveLength(2);
});

test("a scribble is cut down to the corners allowed, all the way round", () => {
  const line = Array.from({ length: 3000 }, (_, step) =>
    [Math.cos, Math.sin].map((turn) => (300 + 4 * (step % 2)) * turn((step * Math.PI) / 1500)),
  );
  const kept = simplifyOutline(line, 200);
  expect(kept).toHaveLength(200);
  for (const [index, [x, y]] of kept.slice(1).entries())
    expect(Math.hypot((x + kept[index][0]) / 2, (y + kept[index][1]) / 2)).toBeGreaterThan(290);
});
