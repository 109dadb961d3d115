import fc from "fast-check";
import { expect, test } from "vitest";
import { assignSlots, findQuantile, splitQuantiles } from "./colour-classes";

test("bunched scores fill every class, whatever the outliers", () => {
  const scores = [3, 97, ...Array.from({ length: 598 }, (_, at) => 46 + (9 * at) / 598)];
  expect(splitQuantiles(scores, 5).map(({ count }) => count)).toEqual([120, 120, 120, 120, 120]);
});

test("each class holds exactly the values that it states, ties and all", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -6, max: 6 }), { maxLength: 60 }), (values) => {
      const quantiles = splitQuantiles(values, 5);
      expect(quantiles.length).toBeLessThanOrEqual(5);
      expect(quantiles.reduce((sum, { count }) => sum + count, 0)).toBe(values.length);
      for (const [index, quantile] of quantiles.entries()) {
        const own = values.filter((value) => findQuantile(quantiles, value) === index);
        const before = values.filter((value) => value < quantile.least).length;
        expect(quantile).toEqual({ least: Math.min(...own), most: Math.max(...own), before, count: own.length });
      }
    }),
    { seed: 1 },
  );
});

test("the commonest labels get slots, and keep them while they are in view", () => {
  const first = assignSlots([..."abbcccdddd"], [], 3);
  expect(first).toEqual([..."dcb"]);
  expect(assignSlots([..."aaaabbbccd"], first, 3)).toEqual(first);
  expect(assignSlots([..."b"], first, 3)).toEqual(first);
  expect(assignSlots([..."aabde"], first, 3)).toEqual([..."dab"]);
});
