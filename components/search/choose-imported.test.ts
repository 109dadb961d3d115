import { expect, test } from "vitest";
import { parseSearchQuery } from "@/lib/search-url";
import { chooseImported, joinsSearch } from "./choose-imported";

const grid = (name, currency, synthetic = false) => ({ kind: "billboards", name, currency, synthetic });
const list = (name, synthetic = false) => ({ kind: "places", name, currency: "", synthetic });
const DATASETS = [
  ...[grid("north", "USD"), grid("south", "USD"), grid("east", "USD")],
  ...[grid("demo", "USD", true), list("shops"), list("cafes"), list("demo", true)],
];
const added = (dataset) => ({ ...dataset, isNew: true });

test.each([
  ["another vendor's grid joins", "north", [added(grid("south", "USD"))], "north south"],
  ["so does one with no currency", "north", [added(grid("bare", ""))], "north bare"],
  ["another currency stands alone", "north", [added(grid("paris", "EUR"))], "paris"],
  ["a new shop list begins another job", "north", [added(list("cafes")), added(grid("south", "USD"))], "south"],
  ["also when it ends after its grid", "north,south", [added(grid("south", "USD")), added(list("cafes"))], "south"],
  ["a replaced shop list does not", "north", [list("shops"), added(grid("south", "USD"))], "north south"],
  ["a replaced grid keeps its company", "north,east", [grid("north"), added(list("cafes"))], "north east"],
  ["the demo is left", "demo", [added(grid("south", "USD"))], "south"],
])("%s", (_, searched, imported, expected) => {
  const billboards = searched.split(",").map((name) => `billboards=${name}`);
  const url = parseSearchQuery(`${billboards.join("&")}&places=${searched === "demo" ? "demo" : "shops"}`);
  const change = chooseImported(url, DATASETS, imported, joinsSearch(url, DATASETS, imported));
  expect(change.billboards.join(" ")).toBe(expected);
});
