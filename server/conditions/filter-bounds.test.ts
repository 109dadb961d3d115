import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { parseFilter } from "@/lib/filter";
import { importContent, importWorld, searchIn } from "@/test-support/fixtures";
import { bruteForce } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "@/test-support/synthetic-points";

const radiusM = 1000;
const world = syntheticWorld(31, { Acme: AWKWARD_SPOTS.Greenwich }, { billboardsPerPlace: 40, farthestM: 3000 });
/** A zero is unknown too, and must not pass for cheap. */
const billboards = world.billboards.map((row, index) => (index % 11 ? row : { ...row, reach: 0, cost: 0 }));
const unfiltered = bruteForce(billboards, world.places, { radiusM }).matches;

beforeAll(async () => {
  await importWorld("bounded", { places: world.places, billboards: billboards.filter((_, index) => index % 2) });
  await importContent("billboards", "bounded too", toCsv(billboards.filter((_, index) => !(index % 2))));
});

function meets(row, { column, operator, value }) {
  const known = row[column.toLowerCase()];
  return known > 0 && (operator === "<=" ? known <= Number(value) : known >= Number(value));
}

/** Compares the search with brute force, and gives the matches. */
async function matchesUnder(...texts) {
  const filters = texts.map(parseFilter);
  const kept = billboards.filter((row) => filters.every((filter) => meets(row, filter)));
  const { matches, covered } = bruteForce(kept, world.places, { radiusM });
  const found = await searchIn("bounded", { billboards: ["bounded", "bounded too"], radiusM, filters, limit: 1000 });
  expect(found.billboards.map(({ id }) => id)).toEqual(matches.map(({ id }) => id));
  expect(found).toMatchObject({ matched: matches.length, placesCovered: covered.size });
  return matches;
}

test.each([
  ["cost", "<=", 100, 99.99],
  ["cost", ">=", 100, 100.01],
  ["reach", ">=", 2000, 2001],
  ["reach", "<=", 2000, 1999],
])("%s%s%d keeps the billboards at its end, which %d loses", async (column, operator, end, tighter) => {
  const atEnd = unfiltered.filter((row) => row[column] === end).length;
  const [kept, fewer] = [await matchesUnder(column + operator + end), await matchesUnder(column + operator + tighter)];
  expect(Math.min(atEnd, fewer.length)).toBeGreaterThan(5);
  expect(kept.length - fewer.length).toBe(atEnd);
});

test.each(["cost<=1000000", "Cost>=0", "reach>=0", "REACH<=1000000"])("no unknown value meets %s", async (text) => {
  const { length } = await matchesUnder(text);
  expect(length).toBeGreaterThan(50);
  expect(length).toBeLessThan(unfiltered.length - 20);
});

test("several bounds must all be met", async () => {
  const bound = fc
    .tuple(fc.constantFrom("cost", "reach"), fc.constantFrom("<=", ">="), fc.constantFrom(...unfiltered))
    .map(([column, operator, row]) => `${column}${operator}${row[column] || 100}`);
  const counts = [];
  for (const texts of fc.sample(fc.array(bound, { minLength: 2, maxLength: 3 }), { seed: 32, numRuns: 12 }))
    counts.push((await matchesUnder(...texts)).length);
  expect(counts.filter(Boolean).length).toBeGreaterThan(5);
  expect(await matchesUnder("cost>=100", "cost<=100")).not.toEqual([]);
  expect(await matchesUnder("cost>=100", "cost<=50")).toEqual([]);
});
