import fc from "fast-check";
import { expect, test } from "vitest";
import { solve } from "./solve";
import { solveHeuristically } from "./solve-heuristically";

const PLACES = 7;
const billboard = fc.record({
  cost: fc.constantFrom(100, 200, 300, 450, 999),
  reach: fc.constantFrom(0, 1000, 2000, 3500.5),
  score: fc.integer({ min: 0, max: 100 }),
  isPinned: fc.constantFrom(false, false, false, false, false, false, false, true),
  places: fc.subarray([...Array(PLACES).keys()], { minLength: 1, maxLength: 4 }),
});
const smallCase = fc.record({
  billboards: fc.array(billboard, { minLength: 1, maxLength: 11, size: "max" }),
  goal: fc.constantFrom("coverage", "impressions"),
  spare: fc.integer({ min: 0, max: 2500 }),
  least: fc.constantFrom(undefined, undefined, 1, 2),
  most: fc.constantFrom(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, 2, 3),
});

const total = (rows, key) => rows.reduce((sum, row) => sum + row[key], 0);

function setUp({ billboards, goal, spare, least, most }) {
  const pins = billboards.filter(({ isPinned }) => isPinned);
  const budget = total(pins, "cost") + spare;
  const counts = (rows) =>
    Array.from({ length: PLACES }, (_, place) => rows.filter(({ places }) => places.includes(place)).length);
  const isAllowed = (rows) =>
    total(rows, "cost") <= budget &&
    pins.every((pin) => rows.includes(pin)) &&
    counts(rows).every((count, place) => count <= Math.max(most, counts(pins)[place]));
  const merit = (rows) => {
    const covered = counts(rows).filter((count) => count >= (least ?? 1)).length;
    const goals = goal === "coverage" ? [covered] : [...(least ? [covered] : []), total(rows, "reach")];
    return [...goals, 0 - total(rows, "cost"), total(rows, "score")];
  };
  const subsets = Array.from({ length: 2 ** billboards.length }, (_, mask) =>
    billboards.filter((_, index) => mask & (1 << index)),
  );
  const [best] = subsets
    .filter(isAllowed)
    .map(merit)
    .sort((a, b) => b.map((part, index) => part - a[index]).find(Boolean) ?? 0);
  const column = (key) => Float64Array.from(billboards, (row) => row[key]);
  const problem = {
    ...{
      goal,
      budget,
      most,
      placeCount: PLACES,
      least: least ?? 1,
      coversFirst: goal === "impressions" && !!least,
      omittedRatio: 0,
    },
    ...{
      costs: column("cost"),
      reaches: column("reach"),
      scores: column("score"),
      pinned: Uint8Array.from(column("isPinned")),
    },
    starts: Uint32Array.from(
      { length: billboards.length + 1 },
      (_, index) => billboards.slice(0, index).flatMap(({ places }) => places).length,
    ),
    places: Uint32Array.from(billboards.flatMap(({ places }) => places)),
  };
  return { problem, best, isAllowed, merit, rowsOf: ({ chosen }) => chosen.map((index) => billboards[index]) };
}

test("the optimiser equals exhaustive search: the goal, then the least cost, then the best score", async () => {
  await fc.assert(
    fc.asyncProperty(smallCase, async (given) => {
      const { problem, best, isAllowed, merit, rowsOf } = setUp(given);
      const solution = await solve(problem);
      expect([solution.method, isAllowed(rowsOf(solution)), merit(rowsOf(solution))]).toEqual(["highs", true, best]);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test("the heuristic keeps every rule, and its bound is never below the true best", () => {
  fc.assert(
    fc.property(smallCase, (given) => {
      const { problem, best, isAllowed, rowsOf } = setUp(given);
      const solution = solveHeuristically(problem);
      expect(isAllowed(rowsOf(solution))).toBe(true);
      expect(solution.bound).toBeGreaterThanOrEqual(best.at(-3) - 1e-6);
    }),
    { seed: 8, numRuns: 400 },
  );
});
