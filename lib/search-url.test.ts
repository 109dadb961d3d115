import { createLoader } from "nuqs/server";
import { expect, test } from "vitest";
import { planLink } from "./map-link";
import { planRequestSchema } from "./plan-request";
import { isSamePlan, PLAN_URL, toPlanRequest } from "./plan-url";
import { SEARCH_URL, toSearchRequest } from "./search-url";

const plain = { billboards: ["boards"], places: "shops", radiusM: 500, budget: 100 };
const circles = {
  placeFilters: [{ column: "State/Province", operator: "!=", value: "A&B, C" }],
  placeArea: [
    { lat: 0, lon: -1.5 },
    { lat: 1, lon: 0 },
    { lat: 0, lon: 1 },
  ],
  radiusRules: [
    { column: "Opens: Mon", operator: "=", value: "07:30", radiusM: 402.336 },
    { column: "Size", operator: ">=", value: "1,5", radiusM: 2000 },
  ],
  radiusColumn: "Radius (mi)",
  closenessWeight: 0.35,
};

function reopen(request) {
  const url = createLoader({ ...SEARCH_URL, ...PLAN_URL })(planLink(request).slice(1));
  return toPlanRequest(toSearchRequest(url), url);
}

test("an address holds the places' filters, area and radii, and the closeness", () => {
  expect(reopen(planRequestSchema.parse({ ...plain, ...circles }))).toMatchObject(circles);
});

test("a plan that was saved with empty lists or no closeness is the one that its address asks for", () => {
  const saved = planRequestSchema.parse({ ...plain, placeFilters: [], radiusRules: [], closenessWeight: 0 });
  expect(isSamePlan(reopen(saved), saved)).toBe(true);
  for (const [field, value] of Object.entries(circles))
    expect(isSamePlan({ ...saved, [field]: value }, saved), field).toBe(false);
});

const brief = {
  start: "2027-03-01",
  priority: [{ column: "Opens: Mon", operator: "=", value: "07:30" }],
  leastRules: [{ column: "Size", operator: ">=", value: "200", least: 3 }],
  spendRules: [
    { column: "dataset", operator: "=", value: "boards", bound: "max", amount: 0 },
    { column: "market", operator: "!=", value: "A&B", bound: "min", percent: 12.5 },
  ],
  prices: [{ id: "boards/1", price: 0 }],
  maxNew: 0,
  approved: ["boards/2"],
};
const SAVED = { saved: "0b0e7a0c-5f0c-4f55-9a43-7d1c4a1f2b3c", revision: 2 };
const SENT = {
  cost: 90,
  billboards: [
    { dataset: "a/b", id: "007" },
    { dataset: "boards", id: "2", name: "Pier, 1+1", price: 0, lat: 0, lon: -1.5 },
  ],
};

test.each([SAVED, SENT])("an address holds a whole brief, and each part of it makes another plan", (from) => {
  const asked = planRequestSchema.parse({ ...plain, ...brief, from });
  expect(reopen(asked)).toMatchObject({ ...brief, from });
  expect(isSamePlan(reopen(asked), asked)).toBe(true);
  for (const field of Object.keys(brief))
    expect(isSamePlan({ ...asked, [field]: undefined }, asked), field).toBe(false);
  expect(isSamePlan({ ...asked, from: { ...SAVED, revision: 1 } }, asked)).toBe(false);
});
