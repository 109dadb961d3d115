import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { arcOfChordM } from "@/lib/geo/chord";
import { MAX_RADIUS_M } from "@/lib/search-request";
import { findGapM } from "@/test-support/oracle";
import { recordQueries } from "@/test-support/record-queries";
import { chosenRing, importCases, question, sampleCases } from "@/test-support/search-cases";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import {
  chooseStrategy,
  describedRows,
  isExact,
  queryRanking,
  queryTotals,
  selectCovered,
  selectGaps,
  selectMatchedPoints,
  selectMatches,
  selectPairs,
} from ".";

const JOINS = [
  { join: "plain" },
  { join: "tree", walk: "apart", depth: 0, sharesJoin: true },
  { join: "tree", walk: "apart", depth: 2, sharesJoin: false },
  { join: "tree", walk: "together", depth: 0, sharesJoin: false },
  { join: "tree", walk: "together", depth: 3, sharesJoin: true },
  { join: "ring" },
];

let ask;
beforeAll(async () => {
  ask = await importCases("joins");
});

const sum = (rows, field) => rows.reduce((total, row) => total + (row[field] ?? 0), 0);
const listIds = (rows) => rows.map(({ id }) => id).sort();
const listPoints = (rows) => rows.map(({ lat, lon, reach, cost }) => [lat, lon, reach, cost].join()).sort();
const byName = (rows) => rows.sort(([a], [b]) => (a < b ? -1 : 1));
const namePlaces = async (scope, query) =>
  selectFresh(sql`
    SELECT * FROM (${await query}) AS found
    LEFT JOIN (SELECT key AS place, id AS placeId FROM places WHERE ${placeCondition(scope.circles)}) AS named USING (place)`);

async function expectTotals({ scope, request, expected }, force) {
  const used = [];
  const totals = await queryTotals(scope, { force, onStrategy: (strategy) => used.push(strategy) });
  expect(scope.circles.count).toBe(expected.places.length);
  expect(totals).toMatchObject({ matched: expected.matches.length, placesCovered: expected.covered.size });
  expect(totals.missed).toBe(request.ring && expected.missed);
  expect(totals.weeklyImpressions ?? 0).toBe(sum(expected.matches, "reach"));
  expect(totals.cost ?? 0).toBeCloseTo(sum(expected.matches, "cost"), 1);
  return used;
}

async function expectRows({ scope, expected }, force) {
  const matches = await selectFresh(await selectMatches(scope, sql`id`, force));
  expect(listIds(matches)).toEqual(listIds(expected.matches));
  const points = await selectFresh(await selectMatchedPoints(scope, ["lat", "lon", "reach", "cost"], force));
  expect(listPoints(points)).toEqual(listPoints(expected.matches));
  const covered = await namePlaces(scope, selectCovered(scope, force));
  expect(covered.map(({ placeId }) => placeId).sort()).toEqual(listIds([...expected.covered]));
}

async function expectPairs({ scope, expected }, force) {
  const versions = scope.billboardSets.map(({ version }) => version);
  const named = await selectFresh(
    sql`SELECT version, key, id FROM billboards WHERE version IN ${param("Array(UInt64)", versions)}`,
  );
  const ids = new Map(named.map(({ version, key, id }) => [`${version} ${key}`, id]));
  const pairs = await namePlaces(scope, selectPairs(scope, force));
  expect(
    byName(pairs.map(({ version, key, placeId, share }) => [`${ids.get(`${version} ${key}`)} ${placeId}`, share])),
  ).toEqual(
    byName(
      expected.pairs.map(([billboard, place, share]) => [`${billboard.id} ${place.id}`, expect.closeTo(share, 4)]),
    ),
  );
}

async function expectGaps({ scope, expected }, force) {
  const gaps = await namePlaces(scope, selectGaps(scope, force));
  expect(byName(gaps.map(({ placeId, chord }) => [placeId, arcOfChordM(chord)]))).toEqual(
    byName(
      expected.places.flatMap((place) => {
        const metres = findGapM(place, expected.billboards);
        return metres <= MAX_RADIUS_M ? [[place.id, expect.closeTo(metres, 1)]] : [];
      }),
    ),
  );
}

/** It has something of everything, so that no seed leaves a feature out. */
const MIXED = {
  data: "edited and another",
  radiusM: 400,
  radiusColumn: "Catchment",
  radiusRules: [{ column: "Type", operator: "=", value: "Rural", radiusM: 60 }],
  placeFilters: [{ column: "Size", operator: "<=", value: "90" }],
  filters: [{ column: "format", operator: "!=", value: "Screen" }],
  exclusions: [{ category: "Gym", radiusM: 200 }],
};

async function expectAll(found, force) {
  try {
    await expectRows(found, force);
    await expectPairs(found, force);
    await expectGaps(found, force);
    return await expectTotals(found, force);
  } catch (error) {
    error.message += `\nWhen asked ${JSON.stringify(found.request)}`;
    throw error;
  }
}

test("the mixed case has covered and uncovered places, and matches whose nearest place is out of range", async () => {
  const { covered, places, matches } = (await ask(MIXED)).expected;
  expect(Math.min(covered.size, places.length - covered.size)).toBeGreaterThan(10);
  expect(matches.filter((match) => findGapM(match, places) < match.distanceM).length).toBeGreaterThan(10);
});

test.each(JOINS)("joined as %j, totals, matches, covered places, pairs and gaps equal brute force", async (force) => {
  for (const asked of [MIXED, ...sampleCases(question, 10 + JOINS.indexOf(force), 9)])
    expect(await expectAll(await ask(asked), force)).toMatchObject([force]);
});

test("a list, its totals and a change of filter share one walk", async () => {
  const asked = { data: MIXED.data, radiusM: 777 };
  const force = { join: "tree", list: "matches" };
  const [found, filtered] = [await ask(asked), await ask({ ...asked, filters: MIXED.filters })];
  const queries = await recordQueries(async () => {
    await queryRanking(found.scope, found.request, { force });
    await expectTotals(found, force);
    await expectTotals(filtered, force);
  });
  const overMatches = queries.filter((query) => /AS (matched|listed)\b/.test(query));
  expect(overMatches.length).toBeGreaterThan(2);
  expect(overMatches.filter((query) => query.includes("'first_child'"))).toEqual([]);
});

test("walks meant for tens of thousands and for millions of places equal brute force", async () => {
  for (const [count, radiusM, walk] of [
    [30_000, 300, "apart"],
    [30_000, 1700, "together"],
    [2e7, 3000, "settled-first"],
    [2e7, 12_000, "settled-first"],
    [2e7, 30_000, "settled-first"],
    [2e7, 70_000, "settled-first"],
  ]) {
    const { scope, ...found } = await ask({ data: MIXED.data, filters: MIXED.filters, radiusM });
    // The count is only an upper bound, so any larger one is true.
    const many = { ...scope, circles: { ...scope.circles, count } };
    expect(chooseStrategy(many)).toMatchObject({ join: "tree", walk });
    await expectRows({ ...found, scope: many }, {});
    const nearest = await selectFresh(await describedRows(many));
    const listNearest = (rows) => rows.map(({ id, nearestPlaceId }) => `${id} ${nearestPlaceId}`).sort();
    expect(listNearest(nearest)).toEqual(listNearest(found.expected.matches));
  }
});

test("a chosen ring finds just what its cells hold, and one that can miss is joined as a ring whatever is forced", async () => {
  const cases = [
    [MIXED, { resolution: 8, k: 1 }],
    [MIXED, { resolution: 4, k: 2 }],
    ...sampleCases(fc.tuple(question, chosenRing), 40, 9),
  ];
  const seen = new Set();
  for (const [asked, ring] of cases) {
    const found = await ask({ ...asked, ring });
    const [{ join }] = await expectAll(found, { join: "tree", depth: 1 });
    expect(join).toBe(isExact(found.scope) ? "tree" : "ring");
    seen.add(`${join} ${found.expected.missed > 0 ? "missed" : "whole"}`);
  }
  expect([...seen].filter((outcome) => outcome !== "ring whole").sort()).toEqual(["ring missed", "tree whole"]);
});
