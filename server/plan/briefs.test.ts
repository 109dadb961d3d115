import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { addDays } from "@/lib/availability";
import { planRequestSchema } from "@/lib/plan-request";
import { makePlan } from "@/test-support/changes";
import { importContent } from "@/test-support/fixtures";
import { bruteForce, distanceM, travel } from "@/test-support/oracle";
import { compareRates, judgeBrief, listSubsets } from "@/test-support/plan-problems";
import { seeded, toCsv } from "@/test-support/synthetic-points";
import { changeDataset } from "../datasets/manage-dataset";

// Synthetic: two vendors' grids in each of a few towns. A brief is about one town.
const TOWNS = 6;
const random = seeded(16);
const pick = (...values) => values[Math.floor(random() * values.length)];
const inTown = (town) => ({
  Town: `T${town}`,
  ...travel({ lat: 30 + town, lon: -90 }, 360 * random(), 900 * random()),
});
const make = (count, describe) =>
  Array.from({ length: TOWNS * count }, (_, id) => ({ id: `n${id}`, ...inTown(id % TOWNS), ...describe(id % TOWNS) }));
const offer = (town) => ({
  reach: pick(1000, 2000, 3500),
  cost: pick(100, 200, 300, 450, 999, 200, null),
  format: pick("Poster", "Digital"),
  market: pick("East", "West"),
  setupCost: pick(null, null, 0, 75.5),
  unit: pick("", "", "", `u${town}`, `U${town}`, `v${town}`),
  availability: pick("", "2027-01-04/2027-12-26", "2027-03-01/..", "../2027-04-11", "2027-03-02/2027-12-26", "none"),
});
const grids = { weekly: make(6, offer), cycles: make(5, offer) };
const shops = make(5, () => ({ First: pick("Yes", "No", "No"), Kind: pick("Small", "Large") }));
const schools = make(1, () => ({}));

beforeAll(async () => {
  for (const [name, rows] of Object.entries(grids))
    await importContent("billboards", name, toCsv(rows), { map: { unit: "unit" } });
  await importContent("places", "brief shops", toCsv(shops));
  await importContent("places", "brief schools", toCsv(schools));
  const setupByFormat = [
    { format: "poster", cost: 40 },
    { format: "", cost: 10 },
  ];
  await changeDataset({ kind: "billboards", name: "cycles", terms: { wholeCycles: true, setupByFormat } });
});

const equals = (column, value) => ({ column, operator: "=", value });
const maybe = (value) => fc.constantFrom(undefined, value);
const spendRule = fc
  .tuple(
    fc.constantFrom(equals("market", "East"), equals("format", "Digital"), equals("dataset", "cycles")),
    fc.constantFrom({ bound: "min" }, { bound: "max" }),
    fc.constantFrom({ percent: 25 }, { percent: 60 }, { amount: 400 }),
  )
  .map((parts) => Object.assign({}, ...parts));
const someOffers = (maxLength) => fc.subarray([...Array(11).keys()], { maxLength });
const brief = fc.record({
  town: fc.nat(TOWNS - 1),
  budget: fc.integer({ min: 200, max: 4000 }),
  goal: fc.constantFrom("coverage", "coverage", "impressions"),
  start: maybe("2027-03-01"),
  weeks: fc.constantFrom(4, 6, 7),
  least: fc.constantFrom(undefined, 1, 2),
  leastRules: maybe([{ ...equals("Kind", "Large"), least: 2 }]),
  priority: maybe([equals("First", "Yes")]),
  exclusions: maybe([{ places: "brief schools", radiusM: 300 }]),
  spendRules: fc.array(spendRule, { maxLength: 2 }),
  banned: someOffers(1),
  bonus: someOffers(1),
  sent: fc.option(someOffers(5), { nil: undefined, freq: 2 }),
  sentCost: fc.constantFrom(undefined, 100, 5000),
});

/** The brief in the oracle's terms, worked out from the files' rows. */
function restate({ town, start, weeks, exclusions, sent, sentCost, ...asked }, offers) {
  const places = shops.filter(({ Town }) => Town === `T${town}`);
  const days = Array.from({ length: start ? 7 * weeks : 0 }, (_, day) => addDays(start, day));
  const isFree = ({ availability }) => {
    const [from, to] = availability.split("/");
    return !availability || days.every((day) => to && from <= day && (to === ".." || day <= to));
  };
  const rates = offers.map((row, index) => (asked.bonus.includes(index) ? 0 : row.cost));
  const isLarger = asked.budget > sentCost;
  const billboards = offers.flatMap((row, index) => {
    const served = bruteForce([row], places, { radiusM: 700 }).pairs.map(([, place]) => places.indexOf(place));
    const isExcluded = exclusions && schools.some((school) => distanceM(school, row) <= 300);
    if (served.length === 0 || rates[index] === null || isExcluded || !isFree(row) || asked.banned.includes(index))
      return [];
    const inCycles = row.dataset === "cycles";
    const setup = row.setupCost ?? (inCycles ? (row.format === "Poster" ? 40 : 10) : 0);
    return {
      ...{ served, name: `${row.dataset}/${row.id}`, reach: weeks * row.reach, score: 0, unit: row.unit.toLowerCase() },
      cost: 100 * (setup + (rates[index] * (inCycles ? 4 * Math.ceil(weeks / 4) : weeks)) / 4),
      tags: [row.market, row.format, row.dataset],
      standing: sent?.includes(index) ? (isLarger ? 2 : 1) : 0,
    };
  });
  const covers = asked.goal === "coverage" || asked.least || asked.leastRules;
  return {
    billboards,
    budget: 100 * asked.budget,
    places: places.map(({ First, Kind }) => ({
      need: asked.leastRules && Kind === "Large" ? 2 : (asked.least ?? 1),
      isPriority: First === "Yes",
    })),
    goals: [asked.priority && "priority", covers && "coverage", asked.goal === "impressions" && "impressions"].filter(
      Boolean,
    ),
    rules: asked.spendRules.map(({ value, bound, amount, percent }) => ({
      tag: value,
      bound,
      cents: amount && 100 * amount,
      share: percent / 100,
    })),
    revision: sent && {
      maxNew: isLarger ? undefined : sent.length - billboards.filter(({ standing }) => standing).length,
    },
  };
}

test("seeded briefs with every clause, from files to plan, equal exhaustive search", async () => {
  const seen = { bought: 0, refused: 0, revised: 0 };
  for (const asked of fc.sample(brief, { seed: 16, numRuns: 40 })) {
    const offers = Object.entries(grids).flatMap(([dataset, rows]) =>
      rows.filter(({ Town }) => Town === `T${asked.town}`).map((row) => ({ ...row, dataset })),
    );
    const name = (index) => `${offers[index].dataset}/${offers[index].id}`;
    const request = planRequestSchema.parse({
      ...{ ...asked, billboards: Object.keys(grids), places: "brief shops", radiusM: 700 },
      placeFilters: [equals("Town", `T${asked.town}`)],
      bans: asked.banned.map(name),
      prices: asked.bonus.map((index) => ({ id: name(index), price: 0 })),
      from: asked.sent && { billboards: asked.sent.map((index) => offers[index]), cost: asked.sentCost },
    });
    const restated = restate(asked, offers);
    const { isAllowed, rate } = judgeBrief(restated);
    const allowed = listSubsets(restated.billboards).filter((rows) => isAllowed(rows));
    const message = JSON.stringify(asked);
    const plan = await makePlan(request).catch((error) => error);
    if (plan instanceof Error) {
      expect([plan.message, allowed.filter((rows) => rows.some(({ cost }) => cost > 0))], message).toEqual([
        expect.stringMatching(/^The rules? "At (least|most) .* cannot (all )?hold/),
        [],
      ]);
      seen.refused++;
      continue;
    }
    const bought = plan.billboards.map(({ dataset, id }) =>
      restated.billboards.find((row) => row.name === `${dataset}/${id}`),
    );
    expect([isAllowed(bought), rate(bought)], message).toEqual([true, allowed.map(rate).sort(compareRates)[0]]);
    expect([100 * plan.cost, 100 * (plan.mediaCost + plan.setupCost)], message).toEqual(
      Array(2).fill(expect.closeTo(0 - rate(bought).saving)),
    );
    if (asked.sent) expect(plan.changes.count, message).toBe(asked.sent.length - rate(bought).unchanged);
    seen.bought += bought.length > 1;
    seen.revised += plan.changes?.count > 0;
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(2);
});
