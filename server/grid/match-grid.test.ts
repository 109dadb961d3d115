import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { chosenRing, importCases, question, sampleCases } from "@/test-support/search-cases";
import { READERS, sortValues } from "@/test-support/sort-values";
import { runOperation } from "../operations/run-operation";

const call = (name, search, input) =>
  runOperation(name, { source: { search }, ...input }, { actor: { role: "planner" }, origin: "" });

const sum = (rows, field) => rows.reduce((total, row) => total + (row[field] ?? 0), 0);

let ask;
beforeAll(async () => {
  ask = await importCases("grid");
});

const weight = fc.constantFrom(0, 0.5, 1);
const weighted = fc.record({
  reachWeight: weight,
  costWeight: weight,
  ring: fc.oneof(fc.constant(undefined), fc.constant(undefined), chosenRing),
});
const view = fc.record({
  find: fc.constantFrom("", "", "1", " rARE ", "poster o", "nowhere"),
  group: fc.constantFrom(undefined, undefined, { by: "format", label: "Poster" }),
});

const isShown =
  ({ find, group }) =>
  (row) =>
    (!group || row[group.by] === group.label) &&
    find
      .toLowerCase()
      .split(" ")
      .every((word) => [row.id, row.name, row.format, row.vendor, row.market].join("\n").toLowerCase().includes(word));

test("any page in any order equals brute force, and its rows keep their true ranks", async () => {
  const sort = fc.record({
    column: fc.constantFrom("rank", "rank", ...Object.keys(READERS)),
    isDescending: fc.boolean(),
  });
  let listed = 0;
  for (const [asked, weights, narrowed, order, share] of sampleCases(
    fc.tuple(question, weighted, view, sort, fc.constantFrom(0, 0, 0.5, 0.98, 1.2)),
    17,
    36,
  )) {
    const { request, expected } = await ask({ ...asked, ...weights });
    const ranked = expected.matches.map((match, index) => ({ ...match, rank: index + 1 }));
    const shown = ranked.filter(isShown(narrowed));
    const offset = Math.floor(share * shown.length);
    const page = await call("gridPage", request, { ...narrowed, sort: order, offset });
    const context = JSON.stringify({ request, narrowed, order, offset });

    const truly = page.map(({ id }) => shown.find((match) => match.id === id));
    expect(page, context).toMatchObject(
      truly.map((match) => ({ rank: match?.rank, nearestPlaceId: match?.nearestPlaceId })),
    );
    expect(new Set(truly).size, context).toBe(page.length);
    const read = READERS[order.column] ?? (({ rank }) => rank);
    expect(
      truly.map((match) => (read(match) === 0 ? 0 : read(match) || null)),
      context,
    ).toEqual(
      sortValues(shown, read, order.isDescending)
        .slice(offset, offset + 100)
        .map((value) => (typeof value === "number" ? expect.closeTo(value, 3) : value)),
    );
    listed += page.length;
  }
  expect(listed).toBeGreaterThan(200);
});

test("subtotals equal brute force", async () => {
  for (const [asked, narrowed, by] of sampleCases(
    fc.tuple(question, view, fc.constantFrom("format", "vendor")),
    5,
    9,
  )) {
    const { request, expected } = await ask(asked);
    const shown = expected.matches.filter(isShown(narrowed));
    const expectSums = ({ billboards, spend, impressions, cpm }, rows) => {
      const paired = rows.filter(({ reach, cost }) => reach && cost);
      expect([billboards, spend ?? 0, impressions ?? 0, cpm ?? 0]).toEqual(
        [
          rows.length,
          sum(rows, "cost"),
          sum(rows, "reach"),
          (250 * sum(paired, "cost")) / sum(paired, "reach") || 0,
        ].map((value) => expect.closeTo(value, 2)),
      );
    };
    const { total, groups, groupCount } = await call("gridSubtotals", request, { ...narrowed, by });
    expectSums(total, shown);
    expect(groupCount).toBe(new Set(shown.map((row) => row[by] ?? "")).size);
    expect(groups).toHaveLength(groupCount);
    for (const group of groups)
      expectSums(
        group,
        shown.filter((row) => (row[by] ?? "") === group.label),
      );
  }
});
