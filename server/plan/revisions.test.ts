import { beforeAll, expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { makePlan, solveAndSave } from "@/test-support/changes";
import { importContent, searchIn } from "@/test-support/fixtures";
import { travel } from "@/test-support/oracle";
import { toCsv } from "@/test-support/synthetic-points";
import { changeDataset } from "../datasets/manage-dataset";
import { draftPlan } from "./drafts";
import { loadPlan } from "./load-plan";
import { comparePlans, planChanges } from "./plan-changes";
import { priceClauses } from "./price-clauses";
import { deletePlan } from "./saved-plans";

const spot = (km) => travel({ lat: 35, lon: -95 }, 0, km * 1000);
const offer = (id, km, cost, more = {}) => ({
  ...{ id, ...spot(km), reach: 1000, cost, market: km < 15 ? "South" : "North", unit: "", availability: "" },
  ...more,
});
const ROAD = [
  ...[offer("a1", 0, 100), offer("a2", 0.1, 150)],
  ...[offer("b1", 10, 100, { availability: "2027-01-04/2027-03-27" }), offer("b2", 10.1, 130, { unit: "007" })],
  offer("c1", 20, 100, { availability: "2027-04-01/.." }),
  offer("d1", 30, 400, { availability: "2027-03-01/2027-03-28" }),
  offer("e1", 40, 100),
];
const equals = (column, value) => ({ column, operator: "=", value });
const ask = (more) =>
  planRequestSchema.parse({ billboards: ["road"], places: "road", radiusM: 500, budget: 2000, ...more });
const listIds = ({ billboards }) => billboards.map(({ id }) => id).sort();
const listReasons = ({ added, dropped }) => [...dropped, ...added].map(({ id, reason }) => `${id} ${reason}`);
const UNITS = { map: { unit: "unit" } };
const FLIGHT = { start: "2027-03-01", exclusions: [{ places: "road school", radiusM: 100 }] };

beforeAll(async () => {
  await importContent("billboards", "road", toCsv(ROAD), UNITS);
  await importContent(
    "billboards",
    "reseller",
    toCsv([offer("r1", 10.1, 120, { unit: "7" }), offer("r2", 0, 90)]),
    UNITS,
  );
  await importContent("places", "road", toCsv([..."abcde"].map((id, index) => ({ id, ...spot(10 * index) }))));
  await importContent("places", "road school", toCsv([spot(40)]));
});

test("a flight counts both of its ends, and a priority place that it leaves bare is named with the cause", async () => {
  const plan = await makePlan(ask({ ...FLIGHT, priority: [equals("id", "c")] }));
  expect(listIds(plan)).toEqual(["a1", "b2", "d1"]);
  expect(plan).toMatchObject({ unconfirmed: 2, priorityPlaces: 1, priorityCovered: 0, leftover: 1370 });
  expect(plan.uncovered.map(({ id, cause, isPriority }) => [id, cause, isPriority])).toEqual([
    ["c", "unavailable", true],
    ["e", "excluded", undefined],
  ]);
  const bare = await searchIn("road", { start: "2027-03-01", placeFilters: [equals("id", "c")] });
  expect(bare.leftOut).toEqual({ cause: "unavailable", count: 1 });
});

test("offers of one unit are marked in a search and bought once, and a mere look-alike is pointed out", async () => {
  const billboards = ["road", "reseller"];
  const marked = (await searchIn("road", { billboards })).billboards.filter(({ otherOffers }) => otherOffers);
  expect(marked.map(({ id, otherOffers }) => [id, otherOffers])).toEqual([
    ["r1", [{ dataset: "road", id: "b2", cost: 130 }]],
    ["b2", [{ dataset: "reseller", id: "r1", cost: 120 }]],
  ]);
  const plan = await makePlan(ask({ billboards, goal: "impressions" }));
  expect(listIds(plan)).toEqual(["a1", "a2", "b1", "c1", "d1", "e1", "r1", "r2"]);
  expect(plan.lookAlikes).toEqual([["reseller/r2", "road/a1"]]);
  await expect(makePlan(ask({ billboards, pins: ["r1", "b2"] }))).rejects.toThrow("offers of one billboard");
});

test("each clause is priced by the plan without it, and rules that clash or fit nothing are named", async () => {
  const north = { ...equals("market", "North"), bound: "max", amount: 300 };
  const { draft, plan } = await draftPlan(ask({ ...FLIGHT, spendRules: [north] }));
  expect(plan.rules).toMatchObject([{ rule: "At most 300 on North (market)", met: true, value: 0 }]);
  expect(plan.uncovered.find(({ id }) => id === "d").cause).toBe("rule");
  expect((await priceClauses({ draft })).map(({ kind, places, saving }) => [kind, places, saving])).toEqual([
    ["dates", 1, -70],
    ["exclusion", 1, -100],
    ["spend", 1, -400],
  ]);

  const share = (market, percent) => ({ ...equals("market", market), bound: "min", percent });
  await expect(makePlan(ask({ spendRules: [share("North", 60), north, share("South", 60)] }))).rejects.toThrow(
    'The rules "At least 60% on North (market)" and "At least 60% on South (market)" cannot all hold',
  );
  await expect(makePlan(ask({ spendRules: [share("Nroth", 10)] }))).rejects.toThrow("market=Nroth fits none");
});

test("a first plan gives way to the best, and a change of terms to a new one", async () => {
  await importContent("billboards", "termed", toCsv(ROAD));
  const request = ask({ billboards: ["termed"], weeks: 6, most: 3 });
  const [first, best] = [await draftPlan(request, undefined, "first"), await draftPlan(request)];
  expect([first.isFinal, first.plan.method, best.plan.method]).toEqual([false, "heuristic", "highs"]);
  expect(await draftPlan(request, undefined, "first")).toMatchObject({ draft: best.draft, isFinal: true });
  await changeDataset({ kind: "billboards", name: "termed", terms: { wholeCycles: true } });
  expect([best.plan.cost, (await makePlan(request)).cost]).toEqual([1200, 1600]);
  await expect(priceClauses({ draft: best.draft })).rejects.toThrow("terms have changed");
});

test("a revision says why each billboard came or went, through a new grid and a rename", async () => {
  await importContent("billboards", "sent", toCsv(ROAD));
  const sent = await solveAndSave("Sent", ask({ billboards: ["sent"] }));
  const revise = (more) => ask({ billboards: ["sent"], from: { saved: sent.id }, ...more });
  const cut = await makePlan(revise({ budget: 500, approved: ["d1"] }));
  expect([listIds(cut).includes("d1"), cut.changes.dropped.map(({ reason }) => reason)]).toEqual([
    true,
    ["budget", "budget", "budget"],
  ]);

  await importContent("billboards", "sent", toCsv(ROAD.filter(({ id }) => id !== "d1")));
  const revised = await solveAndSave("Sent", revise({ ...FLIGHT, bans: ["a1"] }), sent);
  await changeDataset({ kind: "billboards", name: "sent", newName: "renamed grid" });
  const { plan, request } = await loadPlan({ saved: sent.id });
  const reasons = [
    "a1 rejected",
    "b1 unavailable",
    "c1 unavailable",
    "e1 excluded",
    "d1 delisted",
    "b2 covers",
    "a2 covers",
  ];
  expect(listReasons(plan.changes)).toEqual(reasons);
  expect(listReasons((await comparePlans([sent, revised])).changes)).toEqual(reasons);
  expect(plan.changes.dropped[4]).toMatchObject({ dataset: "renamed grid", price: 400 });
  expect(request.from).toEqual({ saved: sent.id, revision: 1 });
  expect(listIds(await makePlan({ ...request, maxNew: 1 }))).toEqual(["b2"]);

  await deletePlan({ id: sent.id });
  await expect(makePlan({ ...request, budget: 900 })).rejects.toThrow("that this revises has been deleted");
});

test("a new grid's dates and prices show on the saved plan, and its revision marks what is resold or repriced", async () => {
  await importContent("billboards", "weekly news", toCsv(ROAD), UNITS);
  const asked = { billboards: ["weekly news"], start: "2027-03-01" };
  const sent = await solveAndSave("News", ask(asked));
  const news = { a1: { availability: "2027-03-22/.." }, e1: { cost: 180 } };
  await importContent("billboards", "weekly news", toCsv(ROAD.map((row) => ({ ...row, ...news[row.id] }))), UNITS);
  expect(await planChanges(sent)).toEqual([
    { id: "a1", change: "no longer free for the flight" },
    { id: "e1", change: "4-week cost 100 → 180" },
  ]);
  const { changes } = await makePlan(
    ask({ ...asked, billboards: ["weekly news", "reseller"], from: { saved: sent.id }, bans: ["b2"] }),
  );
  expect(listReasons(changes)).toEqual(["a1 unavailable", "b2 rejected", "r2 covers", "r1 resold"]);
  expect(changes).toMatchObject({ count: 4, maxNew: 2, repriced: [{ id: "e1", priceBefore: 100, price: 180 }] });
});
