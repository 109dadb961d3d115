import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { importWorld, requestFor } from "@/test-support/fixtures";
import { answerRequest } from "@/test-support/oracle";
import { chosenRing, importCases, question, sampleCases } from "@/test-support/search-cases";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { describedRows, orderMatches, queryRanking, resolveScope } from ".";

/** A list that falls short moves on to the next. */
const LISTS = ["contenders", "matches", "scan", "measure-all"];

let ask;
beforeAll(async () => {
  ask = await importCases("lists");
});

const weight = fc.constantFrom(0, 0.2, 0.5, 1);
const weights = fc.record({
  reachWeight: weight,
  costWeight: weight,
  closenessWeight: fc.constantFrom(undefined, undefined, 0.05, 1),
});
const page = fc.record({
  share: fc.constantFrom(0, 0, 0, 0.1, 0.5, 0.99, 1.1),
  limit: fc.constantFrom(1, 7, 100, 400),
});
const join = fc.constantFrom(
  { join: "plain" },
  { join: "ring" },
  ...[0, 1, 2, 3].map((depth) => ({ join: "tree", depth, walk: depth % 2 ? "apart" : "together" })),
);
const ring = fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary: chosenRing, weight: 1 });

const toExpected = ({ id, nearestPlaceId, distanceM, nearestPlaceRadiusM, radiusShare }) => ({
  id,
  nearestPlaceId,
  distanceM: expect.closeTo(distanceM, distanceM < 20_000 ? 3 : 1),
  nearestPlaceRadiusM: expect.closeTo(nearestPlaceRadiusM, 3),
  radiusShare: expect.closeTo(radiusShare, 4),
});

/**
 * Positions are stored to 0.06 mm, so scores that closeness alone parts by a rounding step may come in either order.
 * This gives the true order with just those taken as they were found. Exact ties must still be in their true order.
 */
function allowRounding(matches, found, offset, { closenessWeight }) {
  const ordered = [...matches];
  for (const [index, { id }] of closenessWeight ? found.entries() : []) {
    const [here, at] = [ordered[offset + index], ordered.findIndex((match) => match.id === id)];
    const gap = Math.abs(here?.radiusShare - ordered[at]?.radiusShare);
    if (
      at > offset + index &&
      gap > 0 &&
      gap < 1e-7 &&
      here.reach === ordered[at].reach &&
      here.cost === ordered[at].cost
    )
      ordered.splice(offset + index, 0, ...ordered.splice(at, 1));
  }
  return ordered;
}

/** Checks the page, and returns the list that answered. */
async function expectPage({ scope, request, expected }, { offset, limit }, force) {
  const used = [];
  const options = { force, onStrategy: ({ list }) => used.push(list) };
  const { billboards } = await queryRanking(scope, { ...request, offset, limit }, options);
  expect(billboards, JSON.stringify({ ...request, offset, limit, force })).toMatchObject(
    allowRounding(expected.matches, billboards, offset, request)
      .slice(offset, offset + limit)
      .map((match, index) => ({ ...toExpected(match), rank: offset + index + 1 })),
  );
  expect(used).toHaveLength(1);
  return used[0];
}

test.each(LISTS)("every page equals brute force, starting from %s", async (list) => {
  const answered = [];
  for (const [asked, weighted, chosen, { share, limit }, force] of sampleCases(
    fc.tuple(question, weights, ring, page, join),
    list.length,
    36,
  )) {
    const found = await ask({ ...asked, ...weighted, ring: chosen });
    const offset = Math.floor(share * found.expected.matches.length);
    answered.push(
      await expectPage(
        found,
        { offset, limit },
        list === "measure-all" ? { ...force, list } : { ...force, join: "tree", list },
      ),
    );
  }
  expect(LISTS.slice(LISTS.indexOf(list))).toEqual(expect.arrayContaining([...new Set(answered)]));
  expect(answered).toContain(list);
});

describe("in a town where contenders are few", () => {
  const town = syntheticWorld(
    4,
    { Town: AWKWARD_SPOTS.Fiji },
    { placesPerSpot: 8, billboardsPerPlace: 1500, farthestM: 6000 },
  );
  const billboards = town.billboards.map((row, index) => {
    const reach = 1 + ((index * 7919) % 90_000);
    return { ...row, reach, cost: Math.round(1e7 / reach) + (index % 50), vendor: reach < 2000 ? "Poor" : "Other" };
  });
  beforeAll(() => importWorld("town", { billboards, places: town.places }));
  const poor = [{ column: "vendor", operator: "=", value: "Poor" }];

  test.each([
    ["the first page", "contenders", "contenders", {}],
    ["the first page", "matches", "matches", {}],
    ["the first page, with closeness", "matches", "matches", { closenessWeight: 0.1 }],
    ["the first page", "scan", "scan", {}],
    ["the first page, with a little closeness", "contenders", "contenders", { closenessWeight: 0.01 }],
    ["a page past the contenders", "contenders", "matches", { offset: 2500 }],
    ["a page of what no contender passes", "scan", "scan", { filters: poor }],
    ["a page of what no contender passes", "contenders", "matches", { filters: poor }],
    ["a page by distance alone", "contenders", "measure-all", { reachWeight: 0, costWeight: 0 }],
    ["a page by closeness alone", "contenders", "measure-all", { reachWeight: 0, costWeight: 0, closenessWeight: 1 }],
    ["a long page", "measure-all", "measure-all", { offset: 4000, limit: 2500, closenessWeight: 0.5 }],
  ])("%s, asked of %s, is answered by %s", async (_, list, answeredBy, asked) => {
    const request = requestFor("town", { radiusM: 900, ...asked });
    const expected = answerRequest({ billboards, places: town.places }, request);
    expect(expected.matches.length).toBeGreaterThan(request.offset + request.limit);
    const found = { request, expected, scope: await resolveScope(request) };
    expect(await expectPage(found, request, { join: "tree", list })).toBe(answeredBy);
  });
});

test("an export's rows and order equal brute force", async () => {
  for (const [asked, weighted, chosen, force] of sampleCases(fc.tuple(question, weights, ring, join), 7, 18)) {
    const { scope, request, expected } = await ask({ ...asked, ...weighted, ring: chosen });
    const query = sql`SELECT * FROM (${await describedRows(scope, force)}) ORDER BY ${orderMatches(request, scope.ranges)}`;
    expect(await selectFresh(query), JSON.stringify({ ...request, force })).toMatchObject(
      expected.matches.map(toExpected),
    );
  }
});
