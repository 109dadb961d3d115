import { expect, test } from "vitest";
import { bruteForce } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { computeRadiusShares } from "./radius-shares";

test("the map's closeness is the oracle's, with mixed radii and anywhere on Earth", () => {
  const { billboards, places } = syntheticWorld(3, AWKWARD_SPOTS, { farthestM: 20_000 });
  const radiusRules = [{ column: "category", operator: "=", value: "Gym", radiusM: 9000 }];
  const matches = bruteForce(billboards, places, { radiusM: 700, radiusRules }).matches.sort((a, b) => a.lat - b.lat);
  const onMap = places.map((place) => ({ ...place, radiusM: place.category === "Gym" ? 9000 : undefined }));
  expect(matches.length).toBeGreaterThan(100);
  expect(computeRadiusShares(matches, onMap, 700)).toEqual(
    matches.map(({ radiusShare }) => expect.closeTo(radiusShare, 5)),
  );
});
