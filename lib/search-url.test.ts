import { createLoader } from "nuqs/server";
import { expect, test } from "vitest";
import { planLink } from "./map-link";
import { planRequestSchema } from "./plan";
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
