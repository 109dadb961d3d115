import { expect, test } from "vitest";
import { compareFigures } from "./compare-figures";

const plan = { places: 9, placesCovered: 4, billboardCount: 3, impressions: 2000, cost: 100, currency: "USD" };
const compare = (first, second) =>
  Object.fromEntries(
    compareFigures({ ...plan, ...first }, { ...plan, ...second }).map(({ label, values, difference, gain }) => [
      label,
      [...values, difference, gain],
    ]),
  );

test("each figure has its difference, and says which way is better", () => {
  expect(compare({ cpm: 5.004 }, { placesCovered: 2, cost: 60.1, cpm: 4.496 })).toMatchObject({
    "Places covered": ["4 of 9", "2 of 9", "−2", -1],
    Billboards: ["3", "3", "Same", 0],
    Cost: ["$100", "$60.10", "−$39.90", 0],
    CPM: ["$5.00", "$4.50", "−$0.50", 1],
  });
});

test("two currencies are never subtracted, nor is a figure that one plan lacks", () => {
  const rows = compare({ cpm: 5 }, { currency: "EUR", impressions: 0 });
  expect(rows).toMatchObject({ Cost: ["$100", "€100", "–", 0], Impressions: ["2K", "–", "–", 0] });
  expect(rows).not.toHaveProperty("Priority covered");
});

test("no set-up is a set-up of 0, and not an unknown one", () => {
  expect(compare({ mediaCost: 100, setupCost: 0 }, { mediaCost: 70, setupCost: 30 })).toMatchObject({
    Media: ["$100", "$70", "−$30", 0],
    "Set-up": ["$0", "$30", "+$30", 0],
  });
  expect(compare({ mediaCost: 100, setupCost: 0 }, { mediaCost: 100, setupCost: 0 })).not.toHaveProperty("Media");
});
