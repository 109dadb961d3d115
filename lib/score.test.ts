import { expect, test } from "vitest";
import { computeCpm, computeScore } from "./score";

const ranges = { reach: [100, 10_000], cost: [10, 1000] };
const even = { reachWeight: 0.5, costWeight: 0.5 };

test("a score runs from 0 at the worst values to 100 at the best", () => {
  const values = [
    { reach: 100, cost: 1000 },
    { reach: 1000, cost: 100 },
    { reach: 10_000, cost: 10 },
  ];
  expect(values.map((value) => computeScore(value, even, ranges))).toEqual([0, 50, 100]);
});

test("only the ratio of the weights matters", () => {
  const value = { reach: 3000, cost: 70 };
  expect(computeScore(value, { reachWeight: 0.1, costWeight: 0.3 }, ranges)).toBe(
    computeScore(value, { reachWeight: 0.25, costWeight: 0.75 }, ranges),
  );
});

test("a score is null when a weighted value is unknown, or nothing is weighted", () => {
  expect(computeScore({ reach: 1000, cost: null }, even, ranges)).toBeNull();
  expect(computeScore({ reach: 1000, cost: null }, { reachWeight: 1, costWeight: 0 }, ranges)).toBe(50);
  expect(computeScore({ reach: 1000, cost: 10 }, { reachWeight: 0, costWeight: 0 }, ranges)).toBeNull();
});

test("CPM spreads a four-week cost over four weeks of reach", () => {
  expect(computeCpm({ reach: 150_000, cost: 3000 })).toBe(5);
});
