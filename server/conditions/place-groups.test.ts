import { beforeAll, expect, test } from "vitest";
import { nearbyRequestSchema } from "@/lib/nearby";
import { importContent, searchIn } from "@/test-support/fixtures";
import { nearby } from "../nearby/nearby";
import { suggestPlaceGroups } from "./suggest-groups";

const NAME = "several categories";
const CELLS = [
  "Education > School > High School; Community; Education > School",
  "school | Park",
  "['Park', 'Cafe, Bar']",
  "Arts, Entertainment, and Recreation",
  "Driving School, Cafe",
  "School",
];

beforeAll(async () => {
  const rows = CELLS.map((cell, id) => `p${id},40.7${id},-74.001,"${cell}"`);
  await importContent("places", NAME, ["id,lat,lon,category", ...rows].join("\n"));
  await importContent("billboards", NAME, `id,lat,lon\n${CELLS.map((_, id) => `b${id},40.7${id},-74.001`).join("\n")}`);
});

test.each([
  ["school", [0, 1, 5]],
  ["Education>School", [0]],
  ["Park", [1, 2]],
  ["Cafe", [4]],
  ["Arts, Entertainment, and Recreation", [3]],
  ["school | Park", [1]],
])("%s is the category of %j in a search, a filter, an exclusion and nearby", async (category, ids) => {
  const listIds = (rows) => rows.map(({ id }) => Number(id.slice(1))).sort();
  const search = (more) => searchIn(NAME, { radiusM: 100, ...more });
  const found = await search({ category });
  expect([found.places, listIds(found.billboards)]).toEqual([ids.length, ids]);
  const placeFilters = [{ column: "category", operator: "=", value: category }];
  expect(listIds((await search({ placeFilters })).billboards)).toEqual(ids);
  const rest = await search({ exclusions: [{ places: NAME, category, radiusM: 100 }] });
  expect(rest.matched).toBe(CELLS.length - ids.length);
  const request = { kind: "places", name: NAME, at: { lat: 40.7, lon: -74 }, radiusM: 9000, category };
  expect(listIds((await nearby(nearbyRequestSchema.parse(request))).results)).toEqual(ids);
});

test("part of a name is no category", () => expect(searchIn(NAME, { category: "Arts" })).rejects.toThrow("No place"));

test("the type-ahead counts each place once", async () => {
  const groups = await suggestPlaceGroups({ places: NAME, text: "school" });
  expect(groups.map(({ label, count }) => `${label.toLowerCase()} ${count}`)).toEqual([
    "school 3",
    "driving school 1",
    "high school 1",
  ]);
});
