import { expect, test } from "vitest";
import { chooseStrategy } from ".";

const MILE = 1609.344;

function buildScope({ rows = 3e6, inView = rows, places, radiusM, widestM = radiusM, range = [1, 9], ...more }) {
  return {
    billboardSets: [{ rows, importedRows: rows, reachRange: range, costRange: range, edits: [] }],
    billboardCount: inView,
    circles: { count: places, radiusM, meanM: radiusM, widestM, conditions: [] },
    uncrowdedResolution: 3,
    conditions: [],
    exclusions: [],
    ...more,
  };
}

const SMALL = { rows: 1500, places: 83, radiusM: 1000 };
const LARGE = { places: 66_000, radiusM: MILE };
const [MISSING, HOLDING] = [1, 9].map((k) => ({ chosenRing: { resolution: 8, k } }));

test.each([
  ["a small search", SMALL, 100, { join: "plain", list: "measure-all" }],
  ["a street of a large inventory", { ...LARGE, inView: 400, places: 30 }, 0, { join: "plain" }],
  ["a small inventory against very many places", { ...SMALL, places: 170_000 }, 100, { join: "tree" }],
  ["a small brand", { places: 640, radiusM: MILE }, 100, { list: "matches", walk: "apart", sharesJoin: true }],
  ["a small brand's wide circles", { places: 640, radiusM: 10 * MILE }, 100, { list: "contenders" }],
  ["a small brand's later page", { places: 640, radiusM: MILE }, 3000, { join: "tree", list: "measure-all" }],
  ["a large brand", LARGE, 100, { join: "tree", list: "contenders" }],
  ["a large brand's later page", LARGE, 3000, { join: "tree", list: "scan" }],
  ["a large brand's deep page", LARGE, 100_000, { join: "tree", list: "measure-all" }],
  [
    "millions of wide circles",
    { places: 2e7, radiusM: 10 * MILE },
    100,
    { join: "tree", walk: "settled-first", sharesJoin: false },
  ],
  ["millions of narrow circles", { places: 2e7, radiusM: 1000 }, 100, { join: "tree", walk: "together" }],
  ["a crowd on one spot", { places: 640, radiusM: MILE, uncrowdedResolution: 10 }, 0, { walk: "together", depth: 3 }],
  ["many places", LARGE, 0, { entry: { resolution: 6, k: 1 }, depth: 1, nearestDepth: 2 }],
  ["billboards with no values, and so no contenders", { ...LARGE, range: [] }, 100, { list: "scan" }],
  ["a ring that can miss", { ...LARGE, ...MISSING }, 100, { join: "ring", list: "measure-all" }],
  ["a ring that holds every circle", { ...LARGE, ...HOLDING }, 100, { join: "tree", list: "contenders" }],
  ["a ring that holds all but the widest circle", { ...LARGE, ...HOLDING, widestM: 9000 }, 100, { join: "ring" }],
])("%s", (_, given, end, strategy) => {
  expect(chooseStrategy(buildScope(given), end)).toMatchObject(strategy);
});

test("a walk goes deeper when a few wide circles make it start from coarse cells", () => {
  const [usual, mixed] = [MILE, 50 * MILE].map((widestM) => chooseStrategy(buildScope({ ...LARGE, widestM })).depth);
  expect(mixed).toBeGreaterThan(usual);
});

test("any part can be forced, unless the answer would be wrong", () => {
  const force = { join: "tree", list: "scan", depth: 3, walk: "settled-first", sharesJoin: false };
  expect(chooseStrategy(buildScope(SMALL), 100, force)).toMatchObject(force);
  expect(chooseStrategy(buildScope(LARGE), 100, { join: "plain" })).toMatchObject({
    join: "plain",
    list: "measure-all",
  });
  expect(chooseStrategy(buildScope({ ...LARGE, ...MISSING }), 100, force)).toMatchObject({
    join: "ring",
    list: "measure-all",
  });
});
