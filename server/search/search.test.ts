import { beforeAll, expect, test } from "vitest";
import { importContent, importWorld, searchIn } from "@/test-support/fixtures";
import { travel } from "@/test-support/oracle";
import { suggestPlaceGroups } from "../conditions/suggest-groups";

const shop = { id: "shop", lat: 40.71, lon: -74, brand: "Café O’Hara", category: "Coffee" };
const at = (id, metres, reach, cost) => ({ id, ...travel(shop, metres, metres), reach, cost });
const ids = ({ billboards }) => billboards.map(({ id }) => id).join(" ");

beforeAll(() =>
  importWorld("five", {
    places: [shop, { id: "far", lat: 10, lon: 10, brand: "x'); DROP TABLE places; --", category: "" }],
    billboards: [at("A", 100, 8, 3), at("B", 200, 4, 1), at("C", 300, 9, 4), at("D", 400, 7, 2), at("E", 500, 6, 2)],
  }),
);

test("the weights decide the order", async () => {
  expect(ids(await searchIn("five", { reachWeight: 1, costWeight: 0 }))).toBe("C A D E B");
  expect(ids(await searchIn("five", { reachWeight: 0, costWeight: 1 }))).toBe("B D E A C");
  expect(ids(await searchIn("five", { reachWeight: 0, costWeight: 0 }))).toBe("A B C D E");
});

test("the radius is inclusive, to the millimetre", async () => {
  expect((await searchIn("five", { radiusM: 300.001 })).matched).toBe(3);
  expect((await searchIn("five", { radiusM: 299.998 })).matched).toBe(2);
});

test("totals leave unknown values out, and a set's CPM comes from its totals", async () => {
  await importWorld("cpm", {
    places: [shop],
    billboards: [at("a", 10, 150_000, 3000), at("b", 20, 25_000, 1000), at("c", 30, 5000, null)],
  });
  const result = await searchIn("cpm");
  expect(result).toMatchObject({
    weeklyImpressions: 180_000,
    cost: 4000,
    unknownCost: 1,
    medianReach: 25_000,
    medianCost: 2000,
  });
  expect(result.cpm).toBeCloseTo(5.71, 2);
  expect(result.billboards.at(-1)).toMatchObject({ id: "c", cost: null, score: null });
});

test("a brand is found in any case, without its accents, and as plain text", async () => {
  expect(await searchIn("five", { brands: ["CAFE o'hara"] })).toMatchObject({ places: 1, matched: 5 });
  expect(await searchIn("five", { brands: ["x'); DROP TABLE places; --"] })).toMatchObject({
    places: 1,
    matched: 0,
    cpm: null,
  });
  expect(await suggestPlaceGroups({ places: "five", text: "FE" })).toEqual([
    { field: "brand", label: "Café O’Hara", count: 1 },
    { field: "category", label: "Coffee", count: 1 },
  ]);
});

test("a refusal names the dataset, brand or ring at fault", async () => {
  await expect(searchIn("five", { places: "absent" })).rejects.toThrow('No dataset of places is named "absent"');
  await expect(searchIn("five", { brands: ["Café O’Hara", "Nobody"] })).rejects.toThrow(
    'No place in "five" has the brand "Nobody"',
  );
  await expect(searchIn("five", { ring: { resolution: 10, k: 1e6 } })).rejects.toThrow(
    /too large.*k = 150 is the most.*Resolution 8 with k = 3/,
  );
});

test("an import shows in the very next search, while a snapshot still gives the old rows", async () => {
  await importWorld("replaced", { places: [shop], billboards: [at("old", 10, 1, 1)] });
  const before = await searchIn("replaced");
  await importContent("billboards", "replaced", "id,lat,lon\nnew,40.71,-74.001");
  expect(ids(await searchIn("replaced"))).toBe("new");
  expect(ids(await searchIn("replaced", { snapshot: before.snapshot, radiusM: 900 }))).toBe("old");
  await expect(searchIn("replaced", { snapshot: ["1.0"] })).rejects.toThrow("has changed");
  const unmade = before.snapshot.map((entry) => entry.replace(".0", ".1"));
  await expect(searchIn("replaced", { snapshot: unmade })).rejects.toThrow("has changed");
});

test("datasets are searched together, unless their currencies differ", async () => {
  await importContent("billboards", "dollars", "id,lat,lon,cost\nd,40.71,-74.001,$5");
  await importContent("billboards", "euros", "id,lat,lon,cost\ne,40.71,-74.001,€5");
  await importContent("billboards", "unpriced", "id,lat,lon\nu,40.71,-74.001");
  const together = await searchIn("five", { billboards: ["unpriced", "dollars"] });
  expect(together).toMatchObject({
    matched: 2,
    currency: "USD",
    billboards: [{ dataset: "dollars" }, { dataset: "unpriced" }],
  });
  await expect(searchIn("five", { billboards: ["dollars", "euros"] })).rejects.toThrow(
    '"dollars" is priced in USD and "euros" is priced in EUR',
  );
});
