import { expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { makePlan, solveAndSave } from "@/test-support/changes";
import { importContent, importWorld } from "@/test-support/fixtures";
import { travel } from "@/test-support/oracle";
import { toCsv } from "@/test-support/synthetic-points";
import { loadPlan } from "./load-plan";
import { comparePlans, planChanges } from "./plan-changes";
import { deletePlan, listPlans, listRevisions, savePlan } from "./saved-plans";

const spot = (km) => travel({ lat: 40, lon: -100 }, 0, km * 1000);
const line = {
  places: [
    ["a", 0],
    ["b", 0.4],
    ["c", 5],
    ["d", 10],
    ["e", 20],
  ].map(([id, km]) => ({ id, ...spot(km) })),
  billboards: [
    ["both", 0.2, 100],
    ["onlyA", -0.3, 60],
    ["onlyB", 0.7, 60],
    ["forC", 5, 30],
    ["ask", 10, null],
  ].map(([id, km, cost]) => ({ id, ...spot(km), reach: id === "onlyA" ? 1100 : 1000, cost })),
};
const buildRequest = (more) =>
  planRequestSchema.parse({ billboards: ["line"], places: "line", radiusM: 500, budget: 1000, ...more });
const brief = ({ cost, billboards, uncovered }) => [
  cost,
  billboards
    .map(({ id }) => id)
    .sort()
    .join(),
  uncovered.map(({ id, cause }) => `${id} ${cause}`).join(),
];

test("a plan pays once for a shared billboard, never takes an unpriced one, and obeys pins, bans, prices and weeks", async () => {
  await importWorld("line", line);
  const plan = async (more) => brief(await makePlan(buildRequest(more)));
  expect(await plan({})).toEqual([130, "both,forC", "d unpriced,e no-inventory"]);
  expect(await plan({ budget: 200, weeks: 8 })).toEqual([180, "forC,onlyA", "b budget,d unpriced,e no-inventory"]);
  expect(await plan({ bans: ["both", "forC"] })).toEqual([120, "onlyA,onlyB", "c filtered,d unpriced,e no-inventory"]);
  expect(await plan({ pins: ["onlyA"], prices: [{ id: "ask", price: 5 }] })).toEqual([
    155,
    "ask,forC,onlyA,onlyB",
    "e no-inventory",
  ]);
  expect(await plan({ least: 2 })).toEqual([220, "both,onlyA,onlyB", "c too-few,d unpriced,e no-inventory"]);
  expect((await makePlan(buildRequest({ least: 2 }))).uncovered.filter((place) => "coverRadiusM" in place)).toEqual([]);
  expect(await plan({ goal: "impressions", most: 1 })).toEqual([150, "forC,onlyA,onlyB", "d unpriced,e no-inventory"]);
  expect(await plan({ budget: 1 })).toEqual([0, "", "a budget,b budget,c budget,d unpriced,e no-inventory"]);
  await importContent("billboards", "twin", toCsv([{ ...line.billboards[3], ...spot(20), cost: 900 }]));
  expect(await plan({ billboards: ["line", "twin"], budget: 200, prices: [{ id: "line/forC", price: 1 }] })).toEqual([
    101,
    "both,forC",
    "d unpriced,e budget",
  ]);
  await expect(plan({ pins: ["ask"] })).rejects.toThrow('"ask" has no price');
  await expect(plan({ pins: ["both"], budget: 50 })).rejects.toThrow("over the budget");
});

test("among billboards of one price, closeness can outweigh reach", async () => {
  const offer = (id, km, reach) => ({ id, ...spot(km), reach, cost: 10 });
  // The first two serve the same place, so the database chooses. The solver chooses between the places.
  await importWorld("closer", {
    places: [0, 10].map((km) => ({ id: km, ...spot(km) })),
    billboards: [offer("door", 0.01, 1000), offer("rim", 0.49, 1200), offer("other rim", 10.49, 1100)],
  });
  const buy = async (closenessWeight) =>
    brief(await makePlan(buildRequest({ billboards: ["closer"], places: "closer", budget: 10, closenessWeight })))[1];
  expect([await buy(0), await buy(0.5)]).toEqual(["rim", "door"]);
});

test("a saved plan keeps its prices, says what has changed, and catches a save over a newer one", async () => {
  await importWorld("line", line);
  const first = await solveAndSave("Spring", buildRequest({}));
  const other = await solveAndSave("Other", buildRequest({ bans: ["both"] }));
  expect(await comparePlans([first, other])).toMatchObject({
    shared: 1,
    changes: { count: 3, dropped: [{ id: "both", reason: "rejected" }] },
  });
  expect(await planChanges(first)).toEqual([]);

  await importContent("billboards", "line", toCsv([{ ...line.billboards[0], cost: 120 }]));
  expect(brief((await loadPlan({ saved: first.id })).plan)[0]).toBe(130);
  expect(await planChanges(first)).toEqual([
    { id: "both", change: "4-week cost 100 → 120" },
    { id: "forC", change: "no longer listed" },
  ]);

  const saves = await Promise.allSettled(
    ["Mine", "Theirs"].map((name) => savePlan({ name, source: { saved: first.id }, over: first })),
  );
  expect(saves.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect((await listRevisions(first.id)).map(({ revision }) => revision)).toEqual([2, 1]);
  expect(await loadPlan({ saved: first.id, revision: 1 })).toMatchObject({ name: "Spring", plan: { cost: 130 } });
  await expect(loadPlan({ saved: first.id, revision: 3 })).rejects.toThrow("no revision 3");
  await expect(deletePlan(first)).rejects.toThrow("newer revision");
  await deletePlan(other);
  // Other test files save plans in the same database.
  const ours = (await listPlans()).filter(({ id }) => [first.id, other.id].includes(id));
  expect(ours.map(({ id, revision }) => [id, revision])).toEqual([[first.id, 2]]);
});
