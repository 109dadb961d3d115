import { expect, test } from "vitest";
import { firstChoice } from "./first-choice";
import { parseSearchQuery, searchQuery } from "./search-url";

const demo = ["billboards", "places"].map((kind) => ({ kind, name: "demo", synthetic: true }));
const open = (query) => decodeURIComponent(searchQuery(`?${query}`, firstChoice(demo, parseSearchQuery(query))));

test.each([
  "radius-for=State=NY:400m",
  "radius-column=Range",
  "where=cost<=500",
  "place-where=State=NY",
  "exclude=demo:100m",
  "area=-74,40,-73,41",
  "place-area=-74,40,-73,41",
])("an address with only %s keeps it", (query) => {
  expect(open(query)).toBe(`?${query}&billboards=demo&places=demo&brand=Starblobs`);
});

test.each(["brand=Other", "category=Cafe", "place-where=brand=Other"])(
  "%s is not narrowed to the demo's brand",
  (query) => {
    expect(open(query)).toBe(`?${query}&billboards=demo&places=demo`);
  },
);
