import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { holdsCircle } from "@/lib/geo/ring";
import { importContent, importWorld, requestFor } from "@/test-support/fixtures";
import { bruteForce } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv } from "@/test-support/synthetic-points";
import { forgetAnswers } from "../clickhouse/cached-query";
import { select } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { matches } from "./matches";
import { buildNearest, builtNearest } from "./nearest-store";
import { queryRanking } from "./query-ranking";
import { queryTotals } from "./query-totals";
import { resolveScope } from "./resolve-scope";

const world = syntheticWorld(1, AWKWARD_SPOTS);
const bare = world.billboards.map(({ id, lat, lon }) => ({ id, lat, lon }));
/** So few that many places go uncovered at any radius. */
const sparse = world.billboards.filter((_, index) => index % 40 === 0);

beforeAll(async () => {
  await importWorld("world", world);
  await importContent("billboards", "bare", toCsv(bare));
  await importContent("billboards", "sparse", toCsv(sparse));
  await importContent("billboards", "odd", toCsv(world.billboards.filter((_, index) => index % 2)));
  await importContent("billboards", "even", toCsv(world.billboards.filter((_, index) => !(index % 2))));
});

/** Each query takes longer on a cluster, where only its plan is new. */
const FEWER = process.env.CLICKHOUSE_CLUSTER ? 4 : 1;

const weight = fc.constantFrom(0, 0.2, 0.5, 1);
const ring = fc.record({ resolution: fc.integer({ min: 3, max: 10 }), k: fc.integer({ min: 0, max: 5 }) });
const question = fc.record({
  billboards: fc.constantFrom(["world"], ["world"], ["odd", "even"], ["bare"], ["sparse"]),
  radiusM: fc
    .noBias(fc.integer({ min: 0, max: 1000 }))
    .map((step) => 50 * (80_467.2 / 50) ** (step / 1000) - 1e-6 * Math.sign(step)),
  brands: fc.oneof(fc.constant([]), fc.subarray(Object.keys(AWKWARD_SPOTS), { minLength: 1 })),
  category: fc.constantFrom(undefined, undefined, "Café"),
  ring: fc.option(ring, { nil: undefined, freq: 2 }),
  reachWeight: weight,
  costWeight: weight,
});

async function both(asked) {
  const request = requestFor("world", asked);
  const chosen = ({ brand, category }) =>
    (!asked.brands.length || asked.brands.includes(brand)) && category === (asked.category ?? category);
  const expected = bruteForce(
    { bare, sparse }[asked.billboards[0]] ?? world.billboards,
    world.places.filter(chosen),
    request,
  );
  return { request, expected, scope: await resolveScope(request) };
}

const listed = (matches, offset, limit) =>
  matches.slice(offset, offset + limit).map(({ id, nearestPlaceId, distanceM }, index) => ({
    id,
    rank: offset + index + 1,
    nearestPlaceId,
    distanceM: expect.closeTo(distanceM, distanceM < 20_000 ? 3 : 1),
  }));

test("totals equal brute force, from 50 m to 50 miles, at pentagons, poles and longitude 180", async () => {
  await fc.assert(
    fc.asyncProperty(question, async (asked) => {
      const { scope, expected } = await both(asked);
      const totals = await queryTotals(scope);
      expect(totals).toMatchObject({ matched: expected.matches.length, placesCovered: expected.covered.size });
      expect(totals.missed).toBe(asked.ring && expected.missed);
      expect(totals.weeklyImpressions ?? 0).toBe(expected.matches.reduce((sum, { reach }) => sum + (reach ?? 0), 0));
      if (holdsCircle(scope.ring, scope.radiusM)) expect(expected.missed).toBe(0);
    }),
    { seed: 3, numRuns: 60 / FEWER },
  );
});

test("every way of joining finds the same matches as brute force", async () => {
  await fc.assert(
    fc.asyncProperty(
      question,
      fc.boolean(),
      fc.constantFrom(1, 50_000, 2_000_000),
      async (asked, useInnerRing, placeCount) => {
        const { scope, expected } = await both(asked);
        // The number of places only steers the plan.
        const found = await select(matches({ ...scope, placeCount }, sql`id`, useInnerRing));
        expect(found.map(({ id }) => id).sort()).toEqual(expected.matches.map(({ id }) => id).sort());
      },
    ),
    { seed: 4, numRuns: 80 / FEWER },
  );
});

test("every page equals brute force, by shortlist, by band and by distance", async () => {
  const page = fc.record({
    share: fc.constantFrom(0, 0, 0.1, 0.5, 0.7, 0.99, 1.1),
    limit: fc.constantFrom(1, 7, 100, 400),
  });
  await fc.assert(
    fc.asyncProperty(
      question,
      page,
      fc.constantFrom(4, 300, 5000),
      fc.constantFrom(1, 1, 1e6),
      async (asked, { share, limit }, slack, crowding) => {
        const { scope, request, expected } = await both(asked);
        const offset = Math.floor(share * expected.matches.length);
        const { billboards } = await queryRanking(
          { ...scope, placeCount: scope.placeCount * crowding },
          { ...request, offset, limit },
          slack,
        );
        expect(billboards).toMatchObject(listed(expected.matches, offset, limit));
      },
    ),
    { seed: 5, numRuns: 100 / FEWER },
  );
});

test("totals and pages from the nearest tables equal brute force, and an emptied table is never believed", async () => {
  const asked = { billboards: ["odd", "even"], brands: [] };
  const { scope } = await both(asked);
  const tables = await Promise.all(["billboards", "places"].map((side) => buildNearest(scope, side, true)));
  const check = async ({ radiusM, reachWeight, costWeight }, offset = 0, isHidden = (_) => false) => {
    const { scope, request, expected } = await both({ ...asked, radiusM, reachWeight, costWeight });
    const [found, covered] = [expected.matches, [...expected.covered]].map((rows) =>
      rows.filter((row) => !isHidden(row)),
    );
    // With next to no places no shortlist looks quick, so the page comes from the table.
    expect((await queryRanking({ ...scope, placeCount: 1e-3 }, { ...request, offset })).billboards).toMatchObject(
      listed(found, offset, request.limit),
    );
    const cost = found.reduce((sum, match) => sum + (match.cost ?? 0), 0);
    expect(await queryTotals(scope)).toMatchObject({
      matched: found.length,
      placesCovered: covered.length,
      cost: expect.closeTo(cost, 1),
    });
    return Math.min(expected.matches.length - found.length, expected.covered.size - covered.length);
  };
  for (const [given, offset] of fc.sample(fc.tuple(question, fc.constantFrom(0, 0, 37, 900)), {
    seed: 6,
    numRuns: 40 / FEWER,
  }))
    await check(given, offset);

  // Only answers from the tables can lack the rows that are put out of range in them.
  await execute(sql`ALTER TABLE ${tables[0].table} UPDATE chord2 = 1e30 WHERE endsWith(id, '7')`);
  await execute(sql`ALTER TABLE ${tables[1].table} UPDATE chord2 = 1e30 WHERE key % 2 = 1`);
  forgetAnswers();
  const isHidden = ({ id, category }) => (category ? category === "Café" : id.endsWith("7"));
  for (const [radiusM, reachWeight, costWeight, offset] of [
    [50, 0.5, 0.5, 0],
    [1000, 0, 0, 37],
    [80_000, 1, 0.2, 900],
  ])
    expect(await check({ radiusM, reachWeight, costWeight }, offset, isHidden)).toBeGreaterThan(0);

  await execute(sql`ALTER TABLE ${tables[0].table} DELETE WHERE 1`);
  await check({ radiusM: 1234 });
  expect(builtNearest(scope, "billboards")).toBeUndefined();
});
