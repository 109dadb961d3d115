import { expect, test } from "vitest";
import { findSavedReading, followRenames, mapQueryRefs } from "./address-refs";
import { planRequestSchema } from "./plan-request";

const boards = (id, name, ...formerNames) => ({ kind: "billboards", id, name, formerNames });
const shops = (id, name, ...formerNames) => ({ kind: "places", id, name, formerNames });
const rewrite = (query, map) => decodeURIComponent(mapQueryRefs(query, map));

test("ids and former names become today's names in every part of an address", () => {
  const now = [boards("ds_1", "new", "a/b"), shops("ds_2", "stores", "shops")];
  expect(
    rewrite(
      "billboards=a/b&places=ds_2&exclude=shops:50m&pin=a/b/1&pin=7&ban=a/b/x/y&price=a/b/2=5&picked=3@a/b&near-kind=places&near-in=shops",
      followRenames([], now),
    ),
  ).toBe(
    "places=stores&picked=3@new&near-kind=places&near-in=stores&billboards=new&exclude=stores:50m&pin=new/1&pin=7&ban=new/x/y&price=new/2=5",
  );
});

test("datasets that swap names are each followed, with the pins of one that is out of the search", () => {
  const map = followRenames([boards("1", "a"), boards("2", "b")], [boards("1", "b", "a"), boards("2", "a", "b")]);
  expect(rewrite("billboards=a&pin=a/1&pin=b/2&pin=c/3", map)).toBe("billboards=b&pin=b/1&pin=a/2&pin=c/3");
});

test("a filter on a searched dataset follows its name, and any other value stays", () => {
  const map = followRenames([], [boards("1", "new", "old"), boards("2", "other", "cell")]);
  expect(rewrite("billboards=old&where=dataset!=old&where=dataset=cell&where=vendor=old", map)).toBe(
    "billboards=new&where=dataset!=new&where=dataset=cell&where=vendor=old",
  );
});

test("spend rules, approvals and a sent list follow a rename", () => {
  const map = followRenames([], [boards("1", "new", "old")]);
  const query = (name) =>
    `billboards=${name}&spend=max:dataset=${name}:10%25&approve=${name}/7&from=[5,["${name}","7"]]`;
  const read = (text) => Object.fromEntries(new URLSearchParams(text));
  expect(read(mapQueryRefs(query("old"), map))).toEqual(read(query("new")));
});

const ask = (billboards, places, budget = 100) =>
  planRequestSchema.parse({ billboards: [billboards], places, radiusM: 100, budget, pins: [`${billboards}/1`] });

test("a saved plan's address means its own datasets under any name that they have had", () => {
  const now = [boards("1", "third", "second", "first"), boards("8", "first"), boards("9", "second"), shops("2", "s")];
  const saved = { request: ask("third", "s"), datasets: [boards("1", "first"), shops("2", "s")] };
  for (const name of ["first", "second", "third"])
    expect(findSavedReading(ask(name, "s"), saved, now)?.("billboards", name)).toBe("third");
  expect(findSavedReading(ask("first", "s", 200), saved, now)).toBeUndefined();
});

test("a saved plan's deleted dataset returns to its saved name, though another once had that", () => {
  const saved = { request: ask("first", "s"), datasets: [boards("1", "first"), shops("2", "s")] };
  const map = followRenames([boards("1", "second")], [boards("8", "other", "first")], saved);
  expect(["second", "first"].map((name) => map("billboards", name))).toEqual(["first", "first"]);
});
