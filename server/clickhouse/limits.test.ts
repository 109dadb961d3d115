import { buffer } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { coverageRequestSchema, pagedQuestionSchema } from "@/lib/coverage";
import { nearbyRequestSchema } from "@/lib/nearby";
import { planRequestSchema } from "@/lib/plan-request";
import { pointSchema } from "@/lib/point";
import { searchRequestSchema } from "@/lib/search-request";
import { validate } from "@/lib/validate";
import { copyDataset, moveOften } from "@/test-support/bulk-data";
import { editPoint, makePlan, solveAndSave } from "@/test-support/changes";
import { importContent, importWorld, searchIn } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { travel } from "@/test-support/oracle";
import { toCsv } from "@/test-support/synthetic-points";
import { coverage } from "../coverage/coverage";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { exportReport } from "../export/export-report";
import { nearby } from "../nearby/nearby";
import { loadPlan } from "../plan/load-plan";
import { planChanges } from "../plan/plan-changes";
import { search } from "../search";

vi.setConfig({ testTimeout: 600_000 });

const HERE = { lat: 40.75, lon: -73.98 };
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** Three bytes per character, and some that a parameter must escape. */
const longest = (length, mark) => `${mark}'\\`.padEnd(length, "店");
const refusal = (schema, input) => expect(() => validate(schema, input));

/** Sends a question through everything that takes one. */
async function expectAnswered(question, matched) {
  const request = validate(searchRequestSchema, { radiusM: 1000, ...question });
  expect((await search(request)).matched).toBe(matched);
  expect(await coverage(validate(coverageRequestSchema, request))).toMatchObject({ matched, placesCovered: 1 });
  expect(await makePlan(validate(planRequestSchema, { ...request, budget: 1e12 }))).toMatchObject({ placesCovered: 1 });
  const { chunks } = await exportReport({ format: "xlsx", source: { search: request } });
  expect((await buffer(chunks)).length).toBeGreaterThan(0);
}

test("a plan takes 3,000 pins, bans and prices of the longest ids, and no more", async () => {
  const [pins, bans] = ["pin", "ban"].map((mark) => many(3000, (index) => longest(400, `${mark}${index}`)));
  const billboards = [
    ...pins.map((id) => ({ id, ...HERE, cost: 10 })),
    ...bans.map((id) => ({ id, ...HERE, cost: 1 })),
  ];
  await importWorld("long ids", { billboards, places: [{ id: "shop", ...HERE }] });
  const prices = pins.map((id) => ({ id, price: 2 }));
  const asked = {
    billboards: ["long ids"],
    places: "long ids",
    radiusM: 100,
    budget: 1e6,
    least: 20,
    most: 1000,
    weeks: 156,
  };
  const request = validate(planRequestSchema, { ...asked, pins, bans, prices });
  const saved = await solveAndSave(longest(100, "plan"), request);
  const { plan } = await loadPlan({ saved: saved.id });
  expect([plan.cost, plan.billboards.length, plan.idlePins]).toEqual([3000 * 2 * 39, 3000, []]);
  expect((await makePlan({ ...request, pins: [] })).cost).toBe(20 * 2 * 39);
  await importContent("billboards", "long ids", toCsv(billboards.slice(1)));
  expect(await planChanges(saved)).toEqual([{ id: pins[0], change: "no longer listed" }]);

  refusal(planRequestSchema, { ...asked, bans: [...bans, "one more"] }).toThrow("at most 3,000 ids");
  refusal(planRequestSchema, { ...asked, prices: [...prices, prices[0]] }).toThrow("at most 3,000 prices");
  refusal(planRequestSchema, { ...asked, pins: [`${pins[0]}x`] }).toThrow("An id has at most 400 characters.");
});

test("a question takes the most brands, filters, exclusions and corners, each at its longest, and no more", async () => {
  const brands = many(200, (index) => longest(1000, `brand${index}`));
  const columns = many(100, (index) => longest(200, `column${index}`));
  const values = (index) => ["7", "2027-03-31", longest(1000, "value")][index % 3];
  const kept = Object.fromEntries(columns.map((column, index) => [column, values(index)]));
  const name = longest(100, "wide");
  await importWorld(name, {
    billboards: [
      { id: "kept", ...HERE, cost: 1, vendor: longest(100_000, "vendor"), ...kept },
      { id: "filtered", ...HERE, cost: 1 },
      { id: "excluded", ...travel(HERE, 0, 900), cost: 1, ...kept },
    ],
    places: brands.map((brand, id) => ({ id, brand, ...travel(HERE, 0, [0, 1100][id] ?? 50_000) })),
  });
  const filters = columns.map((column, index) => ({
    column,
    operator: [">=", "<=", "="][index % 3],
    value: values(index),
  }));
  const exclusions = brands.slice(1, 11).map((brand) => ({ places: name, brand, radiusM: 300 }));
  const area = many(200, (index) => travel(HERE, 1.8 * index, 5000));
  const question = { billboards: [name], places: name, radiusM: 1000, brands, filters, exclusions, area };
  await expectAnswered(question, 1);
  const near = { kind: "billboards", name, at: HERE, radiusM: 1000, filters, limit: 100_000 };
  expect((await nearby(validate(nearbyRequestSchema, near))).matched).toBe(2);

  for (const [more, message] of [
    [{ brands: [...brands, "x"] }, "at most 200 brands"],
    [{ brands: [`${brands[0]}x`] }, "A brand or category has at most 1,000 characters."],
    [{ filters: [...filters, filters[0]] }, "at most 100 filters"],
    [{ filters: [{ ...filters[0], column: longest(301, "") }] }, "A filter's column has at most 300 characters."],
    [{ filters: [{ ...filters[2], value: `${values(2)}x` }] }, "A filter's value has at most 1,000 characters."],
    [{ exclusions: [...exclusions, exclusions[0]] }, "at most 10 exclusions"],
    [{ area: [...area, HERE] }, "at most 200 corners"],
    [{ places: `${name}x` }, "at most 100 characters"],
  ])
    refusal(searchRequestSchema, { ...question, ...more }).toThrow(message);
});

test("a dataset takes 5,000 edits, and a search 50 such datasets, and no more", async () => {
  await openDatabase("edited");
  const billboard = { id: "moved", ...HERE, cost: 1 };
  await importWorld("first", { billboards: [billboard], places: [{ id: "shop", ...HERE }] });
  const key = await moveOften("first", 4999, billboard);
  const ref = {
    kind: "billboards",
    name: "first",
    version: findDataset(await readCatalogue(), "billboards", "first").version,
  };
  await editPoint({ ...ref, key, point: pointSchema.parse({ ...billboard, id: "last" }) });
  await expect(editPoint({ ...ref, point: pointSchema.parse(billboard) })).rejects.toThrow("at most 5,000 edits");

  const copies = many(49, (index) => longest(100, `copy${index}`));
  await copyDataset("billboards", "first", copies);
  const billboards = ["first", ...copies];
  await expectAnswered({ billboards, places: "first" }, 50);
  refusal(searchRequestSchema, { billboards: [...billboards, "x"] }).toThrow("at most 50 datasets");
});

test("the farthest page is empty, whichever way the list is ranked, and one past it is refused", async () => {
  await importWorld("pages", { billboards: [{ id: "a", ...HERE, cost: 1 }], places: [{ id: "shop", ...HERE }] });
  const page = { offset: 2 ** 32, limit: 100_000 };
  for (const costWeight of [0, 1])
    expect(await searchIn("pages", { ...page, reachWeight: 0, costWeight })).toMatchObject({
      matched: 1,
      billboards: [],
    });
  const question = { billboards: ["pages"], places: "pages", radiusM: 1000 };
  expect((await coverage(validate(coverageRequestSchema, { ...question, ...page }))).uncovered).toEqual([]);
  const message = "The offset must be a whole number from 0 to 4,294,967,296.";
  refusal(searchRequestSchema, { ...question, offset: 2 ** 32 + 1 }).toThrow(message);
  refusal(pagedQuestionSchema, { question, offset: 2 ** 32 + 1 }).toThrow(message);
});

test("half an emoji is stored as a replacement mark, in a name, a point or a file", async () => {
  const half = "😀".slice(0, 1);
  const feature = {
    type: "Feature",
    geometry: { type: "Point", coordinates: [HERE.lon, HERE.lat] },
    properties: { id: `a${half}`, note: "\\ud83d" },
  };
  await importContent("billboards", "halves\ufffd", JSON.stringify({ type: "FeatureCollection", features: [feature] }));
  const near = validate(nearbyRequestSchema, {
    kind: "billboards",
    name: `halves${half}`,
    at: HERE,
    radiusM: 50,
    filters: [{ column: "note", operator: "=", value: "\\ud83d" }],
  });
  expect((await nearby(near)).results).toMatchObject([{ id: "a\ufffd" }]);
  expect(validate(pointSchema, { ...HERE, id: half, extra: { [half]: half } })).toMatchObject({
    id: "\ufffd",
    extra: { "\ufffd": "\ufffd" },
  });
});
