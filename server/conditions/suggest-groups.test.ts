import { beforeAll, expect, test } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { readCatalogue } from "../datasets/catalogue";
import { findGroupsEverywhere, suggestPlaceGroups } from "./suggest-groups";

const toCsv = (brands) => `brand,latitude,longitude\n${brands.map((brand, n) => `${brand},40.${n}1,-74.1\n`).join("")}`;

beforeAll(async () => {
  await importContent("places", "suggest here", toCsv(["Quézzy’s Diner", "Quézzy’s Diner", "Other"]));
  await importContent("places", "suggest there", toCsv(["Quezzy's", "Big Quezzys"]));
});

async function find(text) {
  const catalogue = await readCatalogue();
  const groups = await findGroupsEverywhere({ places: "suggest here", text });
  return groups.map(({ label, count, places }) => [label, count, catalogue.find(({ id }) => id === places).name]);
}

test.each(["QUEZZYS", "quézzy's", "Quezzy’s"])("%s finds an exact brand, then the chosen dataset's", async (text) => {
  expect(await find(text)).toEqual([
    ["Quezzy's", 1, "suggest there"],
    ["Quézzy’s Diner", 2, "suggest here"],
    ["Big Quezzys", 1, "suggest there"],
  ]);
});

test("with nothing typed, only the chosen dataset is listed", async () => {
  expect((await find("")).map(([label]) => label)).toEqual(["Quézzy’s Diner", "Other"]);
});

test("the public operation keeps to its dataset", async () => {
  expect(await suggestPlaceGroups({ places: "suggest here", text: "quezzys" })).toEqual([
    { field: "brand", label: "Quézzy’s Diner", count: 2 },
  ]);
});
