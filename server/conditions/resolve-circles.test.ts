import { beforeAll, expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { questionSchema } from "@/lib/search-request";
import { importContent } from "@/test-support/fixtures";
import { recordQueries } from "@/test-support/record-queries";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { ownRadius, placeCondition, placeRadius } from "./circles-sql";
import { countPlaceValues } from "./count-values";
import { resolveCircles } from "./resolve-circles";

const MILE = 1609.344;

/** Synthetic cells for the places a to d, under each header. */
const COLUMNS = {
  Borough: ["Manhattan", "Brooklyn", "brooklyn", "Queens"],
  Brand: ["Acme", "Acme", "Rival", "Rival"],
  Seats: ["10", "40", "", "90"],
  "Radius (mi)": ["0.25", "", "1", ""],
  radius_km: ["0,5", "1.25", "1,500", "0.125"],
  RadiusFeet: ["1,000", "500", "2,640.5", "1 km"],
  Catchment: ["500m", "1.5 KM", "2 Miles", "1,000 ft."],
  "Umkreis in m": ["1.500", "500", "2 000", "12.000"],
  "Rayon (km)": ["1,500", "2", "", ""],
  "Ends (km)": ["0.05", "50 mi", "", ""],
  "Unused (m)": ["", "", "", ""],
  Bare: ["1 mi", "2", "", ""],
  "Vague (mi)": ["1", "", "1-2", ""],
  "Shifted (m)": ["1,2,3", "", "", ""],
  Yards: ["", "300 yd", "", ""],
  "Small (m)": ["100", "49", "", "0"],
  "Large (mi)": ["1", "2", "50.1", ""],
  "Either (m)": ["500", "60.000", "", ""],
};

let shops;
beforeAll(async () => {
  const rows = [..."abcd"].map((id, row) => [id, 40 + row, -74, ...Object.values(COLUMNS).map((cells) => cells[row])]);
  const lines = [["id", "lat", "lon", ...Object.keys(COLUMNS)], ...rows].map((cells) => cells.join("\t"));
  await importContent("places", "circled", lines.join("\n"), { map: { market: "Borough" } });
  shops = findDataset(await readCatalogue(), "places", "circled");
});

const rule = (text, radiusM) => ({ ...parseFilter(text), radiusM });
const where = (...texts) => ({ placeFilters: texts.map(parseFilter) });
const resolve = (choice) => resolveCircles(shops, { brands: [], radiusM: 700, ...choice });

/** Checks each chosen place's radius as SQL gives it, and that the circles' figures follow from those. */
async function expectRadii(choice, expected) {
  const circles = await resolve(choice);
  const rows = await selectFresh(
    sql`SELECT id, ${placeRadius(circles)} AS radiusM, ${ownRadius(circles)} AS own FROM places WHERE ${placeCondition(circles)} ORDER BY id`,
  );
  const near = (metres) => expect.closeTo(metres, 6);
  expect(rows).toEqual(
    Object.entries(expected).map(([id, own]) => ({ id, own: own && near(own), radiusM: near(own ?? 700) })),
  );
  const radii = rows.map(({ radiusM }) => radiusM);
  expect(circles).toMatchObject({
    count: radii.length,
    widestM: Math.max(...radii),
    meanM: near(Math.hypot(...radii) / Math.sqrt(radii.length)),
  });
}

test("places are chosen by brand, by any column and by area", async () => {
  await expectRadii({}, { a: null, b: null, c: null, d: null });
  await expectRadii(where("Borough=BROOKLYN"), { b: null, c: null });
  await expectRadii({ brands: ["rival"], ...where("seats>=40") }, { d: null });
  const corners = [
    [40.5, -75],
    [40.5, -73],
    [42.5, -73],
    [42.5, -75],
  ];
  await expectRadii({ placeArea: corners.map(([lat, lon]) => ({ lat, lon })) }, { b: null, c: null });
});

test("a filter may leave no place, but an unknown brand is refused", async () => {
  const none = { count: 0, widestM: 700, meanM: 700 };
  expect(await resolve({ brands: ["Acme"], ...where("Borough=Queens"), radiusColumn: "Bare" })).toMatchObject(none);
  for (const brands of [["Akme"], ["Acme", "Akme"]]) {
    for (const more of [{}, where("Borough=Brooklyn")])
      await expect(resolve({ brands, ...more })).rejects.toThrow('No place in "circled" has the brand "Akme".');
  }
});

test("a place takes its cell, else the first rule that it meets, else the search's radius", async () => {
  const radiusRules = [rule("Seats<=40", 100), rule("Borough=Brooklyn", 200)];
  await expectRadii({ radiusRules }, { a: 100, b: 100, c: 200, d: null });
  await expectRadii({ radiusRules, radiusColumn: "radius (MI)" }, { a: MILE / 4, b: 100, c: MILE, d: null });
  await expectRadii({ radiusRules, radiusColumn: "Unused (m)", ...where("id!=d") }, { a: 100, b: 100, c: 200 });
  expect((await resolve({ radiusRules: [rule("id=d", 5000)], ...where("id!=d") })).ownRadii).toBeUndefined();
});

test("a rule for a value that no place has is refused, as a likely slip", async () => {
  await expect(resolve({ radiusRules: [rule("Borough=Brooklin", 200)] })).rejects.toThrow(
    /radius rule .* "Brooklin" in the column "Borough"/,
  );
});

test.each([
  ["radius_km", [500, 1250, 1500, 125]],
  ["radiusfeet", [304.8, 152.4, 804.8244, 1000]],
  ["Catchment", [500, 1500, 2 * MILE, 304.8]],
  ["Umkreis in m", [1500, 500, 2000, 12_000]],
  ["Rayon (km)", [1500, 2000, null, null]],
  ["Ends (km)", [50, 50 * MILE, null, null]],
])("the column %s is read as its file meant it", (radiusColumn, [a, b, c, d]) =>
  expectRadii({ radiusColumn }, { a, b, c, d }),
);

test.each([
  ["Bare", 'the place "b" has "2". Give it a unit'],
  ["Vague (mi)", 'the place "c" has "1-2". Write a radius in'],
  ["Shifted (m)", 'the place "a" has "1,2,3". Write a radius in'],
  ["Yards", 'the place "b" has "300 yd". Write a radius in'],
  ["Borough", 'the place "b" has "Brooklyn". Write a radius in'],
  ["Small (m)", 'the place "d" has "0". A radius must be from 50 m to 50 miles.'],
  ["Large (mi)", 'the place "c" has "50.1". A radius must be from 50 m to 50 miles.'],
  ["Either (m)", 'the place "b" has "60.000". That can be read in two ways.'],
])("the column %s is refused, with an example", (radiusColumn, cause) =>
  expect(resolve({ radiusColumn })).rejects.toThrow(`In the column "${radiusColumn}", ${cause}`),
);

test("only the chosen places' cells need to be readable", () =>
  expectRadii({ radiusColumn: "Vague (mi)", brands: ["Acme"] }, { a: MILE, b: null }));

test("resolving takes no query for all places, one for own radii and one for each value in a rule, and none for another radius", async () => {
  const choice = { brands: ["Acme"], radiusRules: [rule("id=b", 321)], radiusColumn: "Radius (mi)" };
  expect(await recordQueries(() => resolve({}))).toHaveLength(0);
  expect(await recordQueries(() => resolve(choice))).toHaveLength(2);
  expect(await recordQueries(() => resolve({ ...choice, radiusM: 900 }))).toHaveLength(0);
});

test("a column's values are counted among the places that the other choices leave", async () => {
  const question = { billboards: ["any"], places: "circled", radiusM: 700, ...where("market=Queens", "id!=a") };
  expect(await countPlaceValues(questionSchema.parse(question), { column: "Borough", text: "" })).toEqual([
    { value: expect.stringMatching(/^brooklyn$/i), count: 2 },
    { value: "Queens", count: 1 },
  ]);
});
