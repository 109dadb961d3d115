import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "@/test-support/synthetic-points";
import { Selection } from "./selection";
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
  const objective = (rows) => {
    const covered = counts(rows).filter((count) => count >= (least ?? 1)).length;
    const goals = goal === "coverage" ? [covered] : [...(least ? [covered] : []), total(rows, "reach")];
    return [...goals, 0 - total(rows, "cost"), total(rows, "score")];
  };
  const subsets = Array.from({ length: 2 ** billboards.length }, (_, mask) =>
    billboards.filter((_, index) => mask & (1 << index)),
  );
  const [best] = subsets
    .filter(isAllowed)
    .map(objective)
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
  return { problem, best, isAllowed, objective, listChosen: ({ chosen }) => chosen.map((index) => billboards[index]) };
}

test("the optimiser equals exhaustive search: the goal, then the least cost, then the best score", async () => {
  await fc.assert(
    fc.asyncProperty(smallCase, async (given) => {
      const { problem, best, isAllowed, objective, listChosen } = setUp(given);
      const solution = await solve(problem);
      expect([solution.method, isAllowed(listChosen(solution)), objective(listChosen(solution))]).toEqual([
        "highs",
        true,
        best,
      ]);
    }),
    { seed: 7, numRuns: 100 },
  );
});

function mean(rows, key) {
  const known = rows.filter((row) => row[key] !== undefined);
  return total(known, key) / known.length;
}

test.each(["coverage", "impressions"])(
  "for %s, the heuristic keeps every rule and nears exhaustive search, and its bound is true and close",
  (goal) => {
    const shares = fc.sample(smallCase, { seed: 8, numRuns: 1200 }).flatMap((given) => {
      const { problem, best, isAllowed, objective, listChosen } = setUp({ ...given, goal });
      const solution = solveHeuristically(problem);
      expect(isAllowed(listChosen(solution))).toBe(true);
      expect(solution.bound).toBeGreaterThanOrEqual(best.at(-3) - 1e-6);
      const [pinned] = objective(given.billboards.filter(({ isPinned }) => isPinned));
      if (best[0] === pinned) return [];
      // Of what the best plan adds to the pins, in the first goal. The bound is for the last.
      const reached = (objective(listChosen(solution))[0] - pinned) / (best[0] - pinned);
      return {
        reached,
        isBest: Number(reached === 1),
        bound: problem.coversFirst ? undefined : solution.bound / best[0],
      };
    });
    expect(shares.length).toBeGreaterThan(300);
    expect(mean(shares, "reached")).toBeGreaterThan(0.97);
    expect(mean(shares, "isBest")).toBeGreaterThan(0.85);
    expect(mean(shares, "bound")).toBeLessThan(1.1);
  },
);

/** 3,000 billboards, each of which serves a few neighbouring places of 1,000, with money for under a tenth. */
function largeProblem(more) {
  const random = seeded(9);
  const column = (least, most) =>
    Float64Array.from({ length: 3000 }, () => Math.floor(least + random() * (most - least)));
  const served = [...column(0, 990)].map((first) =>
    Array.from({ length: 1 + Math.floor(random() * 6) }, (_, index) => first + index),
  );
  const starts = [0];
  for (const { length } of served) starts.push(starts.at(-1) + length);
  return {
    ...{ budget: 60_000, placeCount: 1000, least: 1, most: Number.POSITIVE_INFINITY, coversFirst: false },
    ...{ costs: column(100, 2000), reaches: column(1000, 90_000), scores: column(0, 100), omittedRatio: 0 },
    pinned: new Uint8Array(3000),
    starts: Uint32Array.from(starts),
    places: Uint32Array.from(served.flat()),
    ...more,
  };
}

test.each([
  [{ goal: "coverage" }, 0.01],
  [{ goal: "coverage", least: 2 }, 0.25],
  [{ goal: "impressions" }, 0.01],
  [{ goal: "impressions", most: 2 }, 0.01],
])("on a large problem with %j, the heuristic's gap to its bound is under %d", (more, gap) => {
  const problem = largeProblem(more);
  const { chosen, bound } = solveHeuristically(problem);
  const { covered, reach, cost } = new Selection(problem, chosen);
  const reached = more.goal === "coverage" ? covered : reach;
  expect(cost).toBeLessThanOrEqual(problem.budget);
  expect(reached).toBeLessThanOrEqual(bound);
  expect(1 - reached / bound).toBeLessThan(gap);
});
