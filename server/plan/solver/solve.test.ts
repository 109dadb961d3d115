import fc from "fast-check";
import { expect, test } from "vitest";
import { compareRates, drawLargeBrief, judgeBrief, listSubsets, toProblem, total } from "@/test-support/plan-problems";
import { findUseful } from "./reduce";
import { solve } from "./solve";
import { solveHeuristically } from "./solve-heuristically";

const PLACES = 6;
const seldom = (value, usual, odds) => fc.constantFrom(...Array(odds).fill(usual), value);
const billboard = fc.record({
  cost: fc.constantFrom(100, 200, 300, 450, 999, 100, 200, 0),
  reach: fc.constantFrom(0, 1000, 2000, 3500.5),
  score: fc.integer({ min: 0, max: 100 }),
  isPinned: seldom(true, false, 11),
  unit: fc.constantFrom(0, 0, 0, 0, 1, 2),
  standing: fc.constantFrom(0, 0, 0, 0, 1, 1, 2, 3),
  tags: fc.subarray(["a", "b"]),
  served: fc.subarray([...Array(PLACES).keys()], { minLength: 1, maxLength: 4 }),
});
const rule = fc
  .tuple(
    fc.record({ tag: fc.constantFrom("a", "b"), bound: fc.constantFrom("min", "max") }),
    fc.constantFrom({ share: 0.25 }, { share: 0.5 }, { share: 0.7 }, { cents: 300 }, { cents: 1100 }),
  )
  .map((parts) => Object.assign({}, ...parts));
const smallBrief = fc
  .record({
    billboards: fc.array(billboard, { minLength: 1, maxLength: 11, size: "max" }),
    places: fc.array(fc.record({ need: seldom(2, 1, 2), isPriority: seldom(true, false, 3) }), {
      minLength: PLACES,
      maxLength: PLACES,
    }),
    goals: fc.constantFrom(
      ...[["coverage"], ["priority", "coverage"], ["priority", "coverage"]],
      ...[["impressions"], ["coverage", "impressions"], ["priority", "coverage", "impressions"]],
    ),
    spare: fc.nat(2500),
    most: fc.constantFrom(undefined, undefined, undefined, 2, 3),
    rules: fc.array(rule, { maxLength: 3 }),
    revision: fc.constantFrom(undefined, undefined, undefined, {}, { maxNew: 0 }, { maxNew: 2 }),
  })
  .map(({ spare, ...brief }) => {
    const billboards = brief.billboards.map((row) => ({
      ...row,
      unit: row.isPinned ? 0 : row.unit,
      standing: brief.revision ? row.standing : 0,
    }));
    return {
      ...brief,
      billboards,
      budget:
        spare +
        total(
          billboards.filter(({ isPinned }) => isPinned),
          "cost",
        ),
    };
  });

function searchExhaustively(brief) {
  const judge = judgeBrief(brief);
  const subsets = listSubsets(brief.billboards);
  const allowed = subsets.filter((rows) => judge.isAllowed(rows));
  const canBuy = (rules) => subsets.some((rows) => total(rows, "cost") > 0 && judge.isAllowed(rows, rules));
  const pick = ({ chosen }) => chosen.map((index) => brief.billboards[index]);
  return { ...judge, canBuy, pick, best: allowed.map(judge.rate).sort(compareRates)[0] };
}

test("with every clause, the solver equals exhaustive search, or names as few rules as cannot hold together", async () => {
  const seen = { reduced: 0, conflicts: 0, proven: 0 };
  for (const brief of fc.sample(smallBrief, { seed: 7, numRuns: 500 })) {
    const { best, isAllowed, rate, canBuy, pick } = searchExhaustively(brief);
    const problem = toProblem(brief);
    const solution = await solve(problem);
    const message = JSON.stringify(brief);
    if (solution.conflict) {
      const named = brief.rules.filter((_, index) => solution.conflict.includes(index));
      expect(canBuy(named), message).toBe(false);
      if (canBuy([]) && named.length === solution.conflict.length)
        for (const one of named) expect(canBuy(named.filter((other) => other !== one)), message).toBe(true);
      else expect(!best || brief.revision, message).toBeTruthy();
      seen.conflicts++;
      continue;
    }
    expect([isAllowed(pick(solution)), rate(pick(solution)), solution.gap], message).toEqual([true, best, undefined]);
    expect(solution.bound, message).toBeCloseTo(best[brief.goals.at(-1)]);
    seen.proven += solution.method === "highs";
    seen.reduced += findUseful(problem).length < brief.billboards.filter(({ cost }) => cost <= brief.budget).length;
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(30);
});

test("the heuristic keeps every rule and nears exhaustive search, and its bound is true", () => {
  const shares = fc.sample(smallBrief, { seed: 8, numRuns: 1500 }).flatMap((brief) => {
    const { best, isAllowed, rate, pick } = searchExhaustively(brief);
    const rough = solveHeuristically(toProblem(brief));
    const [first, last] = [brief.goals[0], brief.goals.at(-1)];
    if (!rough.chosen) return best ? [0] : [];
    expect(isAllowed(pick(rough)), JSON.stringify(brief)).toBe(true);
    if (!brief.revision) expect(rough.bound, JSON.stringify(brief)).toBeGreaterThanOrEqual(best[last] - 1e-6);
    return best[first] > 0 ? [Math.min(1, rate(pick(rough))[first] / best[first])] : [];
  });
  expect(shares.length).toBeGreaterThan(500);
  expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeGreaterThan(0.93);
});

const RULES = [
  { tag: "west", bound: "min", share: 0.45 },
  { tag: "big", bound: "max", share: 0.15 },
];
const CLAUSES = [
  [{}, 0.01],
  [{ rules: RULES }, 0.015],
  [
    {
      rules: [
        { tag: "big", bound: "max", cents: 5000 },
        { tag: "west", bound: "max", cents: 9000 },
      ],
      budget: 1e7,
    },
    0.025,
  ],
  [{ goals: ["priority", "coverage"], rules: RULES }, 0.015],
  [{ need: 2 }, 0.2],
  [{ goals: ["impressions"], rules: RULES }, 0.01],
  [{ goals: ["impressions"], most: 2 }, 0.01],
  [{ goals: ["coverage", "impressions"], budget: 400_000 }, 0.02],
];

test.each(CLAUSES)("on a large brief with %j, the heuristic's gap to its bound is under %d", (clauses, gap) => {
  const brief = drawLargeBrief({
    billboards: 12_000,
    places: 3000,
    ...clauses,
    budget: 3 * (clauses.budget ?? 60_000),
  });
  const rough = solveHeuristically(toProblem(brief));
  const [{ isAllowed, rate }, rows] = [judgeBrief(brief), rough.chosen.map((index) => brief.billboards[index])];
  const reached = rate(rows)[brief.goals.at(-1)];
  expect(isAllowed(rows)).toBe(true);
  expect(reached).toBeLessThanOrEqual(rough.bound);
  expect(1 - reached / rough.bound).toBeLessThan(gap);
});

test.each(CLAUSES)("on a city's brief with %j, the heuristic comes near to HiGHS", async (clauses) => {
  const brief = drawLargeBrief({ billboards: 500, places: 150, ...clauses, budget: (clauses.budget ?? 60_000) / 6 });
  const problem = toProblem(brief);
  const [rough, exact] = [solveHeuristically(problem), await solve(problem)];
  const reach = ({ chosen }) =>
    judgeBrief(brief).rate(chosen.map((index) => brief.billboards[index]))[brief.goals.at(-1)];
  expect(exact.method).toBe("highs");
  expect(reach(rough) / reach(exact)).toBeGreaterThan(0.95);
  expect(rough.bound).toBeGreaterThanOrEqual(reach(exact));
});
