import { expect, test } from "vitest";
import { describePrice } from "./describe-price";

const NOTHING = { places: 0, priorityPlaces: 0, impressions: 0, saving: 0, isProven: true };
const [COVERAGE, IMPRESSIONS] = [{ goal: "coverage" }, { goal: "impressions" }];

test.each([
  [COVERAGE, { places: 4, saving: 10 }, "costs 4 places"],
  [COVERAGE, { places: 4, isProven: false }, "costs about 4 places"],
  [COVERAGE, { places: -2, priorityPlaces: 1 }, "costs 1 priority place"],
  [COVERAGE, { saving: 3200, impressions: 5 }, "costs nothing in places, and $3,200"],
  [COVERAGE, { places: -1, saving: 3200, isProven: false }, "costs about nothing"],
  [IMPRESSIONS, { places: 3, impressions: 1_200_000 }, "costs 1.2M impressions"],
  [{ ...IMPRESSIONS, least: 1 }, { places: 3, impressions: -5 }, "costs 3 places"],
])("for %j, %j %s", (asked, price, text) => {
  expect(describePrice({ ...NOTHING, ...price }, { asked, currency: "USD" })).toBe(text);
});
