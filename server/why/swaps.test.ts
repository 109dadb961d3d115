import { expect, test } from "vitest";
import { lockText, parseLock } from "@/lib/plan-lock";
import { planRequestSchema } from "@/lib/plan-request";
import { distanceM } from "@/test-support/oracle";
import { importSwapWorld } from "@/test-support/swap-world";
import { changeDataset, deleteDataset } from "../datasets/manage-dataset";
import { runOperation } from "../operations/run-operation";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";

const call = (name, input) => runOperation(name, input, { actor: { role: "planner" }, origin: "" });
const equals = (column, value) => ({ column, operator: "=", value });
const listNames = ({ billboards }) => billboards.map(({ name }) => name);
const fold = (unit = "") => unit.replace(/^0+/, "");

async function solve(asked) {
  const request = planRequestSchema.parse(asked);
  const { draft, plan } = await draftPlan(request);
  return { request, plan, source: { draft } };
}

/** Every listed alternative for a plan's places, or for some of them. */
async function listSwaps({ source }, isWanted = (_place) => true) {
  const { rows } = await call("placeRows", { source: { plan: source } });
  const swaps = [];
  for (const place of rows.filter(isWanted)) {
    const drop = place.cause ? undefined : place.billboards[0];
    const { rows: alternatives } = await call("alternatives", { plan: source, place: place.key, drop });
    swaps.push(...alternatives.map((add) => ({ add, drop })));
  }
  return swaps;
}

/** As the screen does it, through the address. */
async function swap(before, { add, drop }, more = {}) {
  const { lock, pins = before.request.pins } = await call("swap", { plan: before.source, add, drop });
  return solve({ ...before.request, pins, lock: parseLock(lockText(lock)), ...more });
}

const isAllowed = ({ add }) => add.obstacles.length === 0;
const findSwap = async (state) =>
  (await listSwaps(state, ({ key }) => key < 5)).find((each) => each.drop && isAllowed(each));

const BRIEFS = [
  { budget: 5000 },
  { budget: 700 },
  { budget: 2500, goal: "impressions", most: 3 },
  { budget: 2600, leastRules: [{ ...equals("Tier", "Top"), least: 2 }], most: 2 },
  { budget: 1500, spendRules: [{ ...equals("vendor", "North"), bound: "min", percent: 40 }] },
  { budget: 1500, spendRules: [{ ...equals("vendor", "South"), bound: "max", amount: 200 }], weeks: 6 },
];

test.each([1, 2, 3, 4, 5, 6])(
  "each of three swaps changes one billboard, and does what brute force foresees (seed %i)",
  async (seed) => {
    const world = await importSwapWorld(`swaps ${seed}`, seed);
    const brief = { ...world.question, ...BRIEFS[seed % BRIEFS.length] };
    let state = await solve(brief);
    const { budget, weeks, most = 99, spendRules: [rule] = [], leastRules } = state.request;
    const byName = new Map(world.billboards.map((row) => [row.name, row]));
    const sum = (rows) => rows.reduce((total, { cost }) => total + (cost * weeks) / 4, 0);
    const count = (rows, shop) => rows.filter((row) => distanceM(row, shop) <= 500).length;
    const isCovered = (rows, shop) => count(rows, shop) >= (leastRules && shop.Tier === "Top" ? 2 : 1);
    const breaksRule = (rows) => {
      const spent = sum(rows.filter(({ vendor }) => vendor === rule.value));
      return rule.bound === "min" ? 100 * spent < rule.percent * sum(rows) : spent > rule.amount;
    };

    for (let round = 0; round < 3; round++) {
      const names = listNames(state.plan);
      const before = names.map((name) => byName.get(name));
      const change = ({ add, drop }) => names.toSpliced(drop ? names.indexOf(drop.name) : names.length, 1, add.name);
      const swaps = await listSwaps(state, ({ key }) => key % 6 === round);
      for (const each of swaps) {
        const after = change(each).map((name) => byName.get(name));
        const flips = (from, to) => world.shops.filter((shop) => isCovered(from, shop) && !isCovered(to, shop)).length;
        expect(each.add).toMatchObject({
          costChange: sum(after) - sum(before),
          lost: { count: flips(before, after) },
          gained: { count: flips(after, before) },
          obstacles: [
            sum(after) > budget && { kind: "budget", over: sum(after) - budget },
            rule && breaksRule(after) && { kind: "rule" },
            world.shops.some((shop) => count(after, shop) > most) && { kind: "most" },
          ].filter(Boolean),
        });
        const unit = fold(byName.get(each.add.name).unit);
        expect(before.filter((row) => row.name === each.add.name || (unit && fold(row.unit) === unit))).toEqual([]);
      }
      const barred = swaps.find((each) => !isAllowed(each));
      if (barred) await expect(swap(state, barred)).rejects.toThrow(/over the budget|Breaks the rule|more than/);
      // The last listed is the worst, which a free solver would be quickest to undo.
      const chosen = swaps.findLast(isAllowed) ?? (await listSwaps(state)).findLast(isAllowed);
      if (!chosen) {
        expect(round, "no swap was tried").toBeGreaterThan(0);
        break;
      }
      const next = await swap(state, chosen);
      expect(listNames(next.plan)).toEqual(change(chosen));
      expect(next.plan.placesCovered).toBe(state.plan.placesCovered + chosen.add.gained.count - chosen.add.lost.count);
      state = next;
    }
  },
);

test("a swap lasts through a change of budget, a ban, a save and a rename", async () => {
  const { question } = await importSwapWorld("lasting swap", 21);
  const first = await solve({ ...question, budget: 800 });
  const chosen = await findSwap(first);
  const { request, plan, source } = await swap(first, chosen);
  const names = listNames(plan);

  const larger = (await solve({ ...request, budget: 5000 })).plan;
  expect(listNames(larger).slice(0, names.length)).toEqual(names);
  expect(larger.placesCovered).toBeGreaterThan(plan.placesCovered);
  const smaller = (await solve({ ...request, budget: plan.cost - 1 })).plan;
  expect(smaller.lock).toEqual({ kept: names.length - 1, added: 0, dropped: [expect.any(String)] });
  expect(listNames(smaller)).toContain(chosen.add.name);
  const banned = plan.billboards.find(({ id }) => id !== chosen.add.id);
  const replaced = (await solve({ ...request, bans: [banned.id] })).plan;
  expect(replaced.lock).toEqual({ kept: names.length - 1, added: 1, dropped: [banned.id] });

  const { id } = await call("savePlan", { name: "Swapped", source });
  await changeDataset({ kind: "billboards", name: "lasting swap", newName: "renamed swap" });
  const reopened = await loadPlan({ saved: id });
  expect(listNames((await solve(reopened.request)).plan)).toEqual(names);

  await deleteDataset({ kind: "billboards", name: "renamed swap" });
  const [{ lat, lon, name }] = plan.billboards;
  const { billboards } = await call("mapSite", { plan: { saved: id }, at: { lat, lon } });
  expect(billboards[0]).toMatchObject({ name, isFromPlan: true, planned: { number: 1 } });
  expect((await call("placeRows", { source: { plan: { saved: id } } })).total).toBe(14);
  await expect(call("alternatives", { plan: { saved: id }, place: 1 })).rejects.toThrow("Solve it again");
});

test("in a revision a swap counts from what was sent, lifts a pin, and keeps to a typed limit", async () => {
  const { question } = await importSwapWorld("revised swap", 22);
  const sent = await solve({ ...question, budget: 5000 });
  const from = { saved: (await call("savePlan", { name: "Sent", source: sent.source })).id, revision: 1 };
  const chosen = await findSwap(sent);
  const revised = await swap(await solve({ ...sent.request, from, pins: [chosen.drop.id.toUpperCase()] }), chosen);
  expect(revised.request.pins).toEqual([]);
  expect(revised.plan.changes).toMatchObject({
    added: [{ id: chosen.add.id, reason: "chosen" }],
    dropped: [{ id: chosen.drop.id, reason: "other" }],
  });
  const limited = await listSwaps(
    await solve({ ...revised.request, maxNew: 1 }),
    ({ key, cause }) => key < 5 && !cause,
  );
  const isLimited = ({ add }) => add.obstacles.some(({ kind }) => kind === "max-new");
  const isFree = ({ add, drop }) => drop.name === chosen.add.name || add.name === chosen.drop.name;
  expect(limited.map(isLimited)).toEqual(limited.map((each) => !isFree(each)));
  expect(new Set(limited.map(isLimited)).size).toBe(2);
  expect((await swap(revised, { add: chosen.drop, drop: chosen.add })).plan.changes.count).toBe(0);
});
