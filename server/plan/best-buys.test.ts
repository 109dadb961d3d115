import { beforeAll, expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { makePlan } from "@/test-support/changes";
import { importWorld } from "@/test-support/fixtures";
import { resolveScope } from "../search";
import { loadCandidates } from "./load-candidates";
import { resolveBrief } from "./resolve-brief";
import { solve } from "./solver/solve";

const [busy, quiet] = [40, 41].map((lat) => ({ lat, lon: -100 }));
const group = (name, length, getReach, at = busy) =>
  Array.from({ length }, (_, index) => ({ id: `${name} ${index}`, ...at, reach: getReach(index), cost: 100 }));

// The 100,000th best buy falls among the ties. All cost the same, so a budget's best plan is plain.
const good = group("good", 99_990, (index) => 2000 + index);
const tied = group("tied", 30, () => 1000);
const poor = group("poor", 500, (index) => 900 - index, quiet);
/** The best buys of all, but near no place, so they must not use up the 100,000. */
const far = group("far", 50, () => 1e6, { lat: 45, lon: -100 });

const sumImpressions = (rows, weeks = 4) => weeks * rows.reduce((sum, { reach }) => sum + reach, 0);
const listIds = (rows) => rows.map(({ id }) => id).sort();
const buildRequest = (more) =>
  planRequestSchema.parse({ billboards: ["buys"], places: "buys", radiusM: 500, goal: "impressions", ...more });

beforeAll(() => importWorld("buys", { places: [busy, quiet], billboards: [...poor, ...tied, ...good, ...far] }));

async function problemFor(more) {
  const request = buildRequest(more);
  const places = [0, 1].map((key) => ({ key, wanted: 1, isPriority: false }));
  return (await loadCandidates(await resolveBrief(await resolveScope(request), request), places, {})).problem;
}

test("the best 100,000 are weighed, with every tie and every pin, and no others", async () => {
  const problem = await problemFor({ budget: 1000, pins: ["poor 499"] });
  const reaches = [...problem.reaches].map((reach) => reach / 4).sort((a, b) => a - b);
  expect(reaches.length).toBe(good.length + tied.length + 1);
  expect(reaches.slice(0, 32)).toEqual([401, ...tied.map(({ reach }) => reach), 2000]);
});

test("the plan buys the best, a pin below the cut-off, and a poor buy that its price makes good", async () => {
  const plan = await makePlan(
    buildRequest({ budget: 1100.5, pins: ["poor 499"], prices: [{ id: "poor 7", price: 0.5 }] }),
  );
  const best = [...good.slice(-10), poor[499], poor[7]];
  expect(listIds(plan.billboards)).toEqual(listIds(best));
  expect(plan).toMatchObject({ cost: 1100.5, impressions: sumImpressions(best), idlePins: [] });
  expect(plan.gap).toBeLessThan(1e-9);
});

test("a place that only poor buys serve is still covered when that is asked first", async () => {
  const plan = await makePlan(buildRequest({ budget: 300, least: 1 }));
  expect(listIds(plan.billboards)).toEqual(listIds([poor[0], ...good.slice(-2)]));
});

test.each([1, 13])("over %d weeks, with money for 100 of those left out, the bound allows for them", async (weeks) => {
  const weighed = [...good, ...tied];
  const { chosen, bound } = await solve(await problemFor({ budget: 25 * weeks * (weighed.length + 100), weeks }));
  expect(chosen.length).toBe(weighed.length);
  expect(bound).toBeGreaterThanOrEqual(sumImpressions([...weighed, ...poor.slice(0, 100)], weeks));
  // None of them can be a better buy than those at the cut-off.
  expect(bound - sumImpressions(weighed, weeks)).toBeLessThan(1.02 * 100 * 1000 * weeks);
});

test("where the most for each place leaves room only for poor buys, they are weighed too", async () => {
  const plan = await makePlan(buildRequest({ budget: 1000, most: 5 }));
  expect(listIds(plan.billboards)).toEqual(expect.arrayContaining(listIds([...good.slice(-5), poor[0]])));
  expect(plan.uncovered).toEqual([]);
  expect(plan.bound).toBeGreaterThanOrEqual(sumImpressions([...good.slice(-5), ...poor.slice(0, 5)]));
});
