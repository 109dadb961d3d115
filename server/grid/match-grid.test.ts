import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { importWorld, requestFor } from "@/test-support/fixtures";
import { answerRequest } from "@/test-support/oracle";
import { recordQueries } from "@/test-support/record-queries";
import { chosenRing, importCases, question, sampleCases } from "@/test-support/search-cases";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { runOperation } from "../operations/run-operation";

const call = (name, search, input) =>
  runOperation(name, { source: { search }, ...input }, { actor: "team", origin: "" });
const collator = new Intl.Collator("en", { numeric: true });

const READERS = {
  reach: ({ reach }) => reach,
  cost: ({ cost }) => cost,
  cpm: ({ reach, cost }) => (reach && cost ? cost / reach : null),
  id: ({ id }) => id,
  vendor: ({ vendor }) => vendor,
  format: ({ format }) => format,
  lat: ({ lat }) => lat,
  distanceM: ({ distanceM }) => distanceM,
};

/** The values of a column in a grid's order, in which unknown ones come last. */
function sortValues(rows, read, isDescending) {
  const known = rows.map(read).filter((value) => value || value === 0);
  known.sort((a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b) * (isDescending ? -1 : 1));
  return [...known, ...Array(rows.length - known.length).fill(null)];
}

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

const town = syntheticWorld(
  9,
  { Town: AWKWARD_SPOTS.Fiji },
  { placesPerSpot: 200, billboardsPerPlace: 60, farthestM: 3000 },
);
// A rate card: thousands are level on score, so distance decides.
const billboards = town.billboards.map((row, index) => ({
  ...row,
  reach: 1000 * (1 + (index % 7)),
  cost: 50 * (1 + (index % 5)),
}));

test("a deep page measures only its band of scores, and pages that meet lose no row", async () => {
  await importWorld("grid town", { billboards, places: town.places });
  const request = requestFor("grid town", { radiusM: 900 });
  const { matches } = answerRequest({ billboards, places: town.places }, request);
  expect(matches.length).toBeGreaterThan(4200);
  for (const offset of [2000, 4050, matches.length - 30, matches.length + 5]) {
    let page;
    const queries = await recordQueries(async () => {
      page = await call("gridPage", request, { offset });
    });
    expect(page.map(({ id }) => id)).toEqual(matches.slice(offset, offset + 100).map(({ id }) => id));
    expect(queries.join()).toContain("arraySlice(sorted");
  }

  const sort = { column: "cost" };
  const run = await call("gridSelection", request, { sort, offset: 1900, count: 200 });
  const pages = [
    ...(await call("gridPage", request, { sort, offset: 1900 })),
    ...(await call("gridPage", request, { sort, offset: 2000 })),
  ];
  expect(pages.map(({ id }) => id)).toEqual(run.map(({ id }) => id));
  expect(new Set(run.map(({ id }) => id)).size).toBe(200);
  expect(pages.map(({ rank }) => matches[rank - 1].id)).toEqual(pages.map(({ id }) => id));

  const closer = { ...request, closenessWeight: 0.5 };
  const byReach = await call("gridPage", closer, { sort: { column: "reach" } });
  const truly = answerRequest({ billboards, places: town.places }, closer).matches;
  // Billboards on one rim differ by less than the stored positions do.
  expect(byReach.map(({ rank }) => truly[rank - 1])).toMatchObject(
    byReach.map(({ reach, cost, radiusShare }) => ({ reach, cost, radiusShare: expect.closeTo(radiusShare, 6) })),
  );
  expect(new Set(byReach.map(({ rank }) => rank)).size).toBe(100);
  await expect(call("gridSelection", request, {})).rejects.toThrow("At most 3,000 billboards");
});
