import { beforeAll, expect, test } from "vitest";
import { addDays, readAvailability } from "@/lib/availability";
import { dropVersion } from "@/server/datasets/stored-versions";
import { importContent, searchIn, storedRows } from "@/test-support/fixtures";
import { distanceM } from "@/test-support/oracle";
import { createDemo, generate } from "./create-demo";
import { insertDemoBillboards } from "./insert-demo-billboards";

let billboards;
beforeAll(async () => {
  await createDemo("small", () => undefined);
  billboards = await storedRows("billboards", "demo");
});

const near = (lat, lon, metres) =>
  billboards.filter((row) => Math.abs(row.lat - lat) < 1 && distanceM(row, { lat, lon }) < metres).length;

test("the demo is lively in large cities, and keeps off the water", () => {
  for (const [lat, lon] of [
    [40.71, -74],
    [41.85, -87.65],
    [39.74, -104.98],
    [47.6, -122.33],
  ])
    expect(near(lat, lon, 10_000)).toBeGreaterThan(150);
  expect(near(41.95, -87.4, 12_000), "Lake Michigan").toBe(0);
  expect(near(40.675, -74.04, 900), "New York harbour").toBe(0);
});

test("states that ban roadside boards have none", () => {
  const formats = new Set(
    billboards.filter(({ extra }) => ["AK", "HI", "ME", "VT"].includes(extra.State)).map(({ format }) => format),
  );
  expect([...formats].sort()).toEqual(["Indoor screen", "Street furniture", "Transit"]);
});

test("brands have their exact counts, and answers say that they are synthetic", async () => {
  expect(await searchIn("demo", { brands: ["starblobs"] })).toMatchObject({ places: 3500, synthetic: true });
  expect(await searchIn("demo", { category: "coffee shop" })).toMatchObject({ places: 17_000 });
});

test("the ring that a refusal names does fit", async () => {
  const withK = (k) => searchIn("demo", { brands: ["starblobs"], ring: { resolution: 10, k } });
  const { message } = await withK(150).catch((error) => error);
  expect(await withK(Number(/k = (\d+) is the most/.exec(message)[1]))).toMatchObject({ exact: true, missed: 0 });
});

test("it is never mixed with imported data", async () => {
  await importContent("places", "real shops", "lat,lon\n40.71,-74.001");
  await expect(searchIn("demo", { places: "real shops" })).rejects.toThrow("never mixed");
});

test("the same seed gives the same rows", async () => {
  expect(billboards).not.toHaveLength(0);
  await generate("billboards", billboards.length, insertDemoBillboards, () => undefined, "again");
  expect(JSON.stringify(await storedRows("billboards", "again")) === JSON.stringify(billboards)).toBe(true);
});

test("it is made while a sweep drops other datasets' rows", async () => {
  let isDone = false;
  const making = generate("billboards", 20_000, insertDemoBillboards, () => undefined, "swept");
  void making.catch(() => undefined).then(() => (isDone = true));
  while (!isDone) await dropVersion(1);
  await making;
  expect(await storedRows("billboards", "swept")).toHaveLength(20_000);
});

test("a flight next month finds most of the demo free, and some dates are not stated", async () => {
  const { billboards: found } = await searchIn("demo", { brands: ["starblobs"], limit: 500 });
  const [start, end] = [30, 57].map((days) => addDays(new Date().toISOString().slice(0, 10), days));
  const free = found.filter(({ availability }) =>
    readAvailability(availability)?.some(({ from, to = end }) => from <= start && to >= end),
  );
  const unstated = found.filter(({ availability }) => availability === "");
  expect(free.length).toBeGreaterThan(found.length / 2);
  expect(unstated.length).toBeGreaterThan(0);
  expect(free.length + unstated.length).toBeLessThan(found.length);
  expect(found.find(({ format }) => format === "Transit")).toMatchObject({ setupCost: 80, size: "30 x 144 in" });
  expect(new Set(found.map(({ facing }) => facing)).size).toBe(4);
});
