import { beforeAll, expect, test } from "vitest";
import { describeBrokenRule, describeRank } from "@/lib/describe-why";
import { roundParts } from "@/lib/score";
import { buildStreetViewUrl } from "@/lib/street-view";
import { bruteForce, distanceM, findGapM, travel } from "@/test-support/oracle";
import { importSwapWorld } from "@/test-support/swap-world";
import { runOperation } from "../operations/run-operation";

const call = (name, input) => runOperation(name, input, { actor: { role: "planner" }, origin: "" });
const RING = { resolution: 9, k: 1 };
let [world, question] = [];

beforeAll(async () => {
  world = await importSwapWorld("reasons", 31);
  question = {
    ...world.question,
    filters: [
      { column: "vendor", operator: "=", value: "North" },
      { column: "cost", operator: "<=", value: "350" },
      { column: "vendor", operator: "=", value: "South" },
    ],
    area: [-95.1, -94.99, -94.99, -95.1].map((lon, corner) => ({ lon, lat: corner < 2 ? 34.9 : 35.1 })),
    exclusions: [{ places: "reasons", category: "School", radiusM: 400 }],
    start: "2027-03-01",
  };
});

function listBroken(row, ring = undefined) {
  const [gapM, schoolM] = [findGapM(row, world.shops), findGapM(row, world.schools)];
  const near = (places, metres) => ({
    id: places.find((place) => distanceM(row, place) === metres).id,
    distanceM: expect.closeTo(metres, 2),
  });
  return [
    gapM > 500 && { kind: "range", nearest: { ...near(world.shops, gapM), radiusM: 500 } },
    row.vendor === "East" && { kind: "filter", cell: "East", filters: [{ value: "North" }, { value: "South" }] },
    (row.cost ?? 999) > 350 && { kind: "filter", cell: String(row.cost ?? ""), filters: [{ column: "cost" }] },
    row.lon > -94.99 && { kind: "area" },
    row.availability.endsWith("..") && { kind: "dates", availability: row.availability },
    schoolM <= 400 && { kind: "exclusion", nearest: near(world.schools, schoolM) },
    ring && bruteForce([row], world.shops, { radiusM: 500, ring }).missed === 1 && { kind: "ring" },
  ].filter(Boolean);
}

/** One billboard of each sort, the last, since a coordinate's later rows share it. */
const pickUnlike = (rows, sort) => new Map(rows.map((row) => [String(sort(row)), row])).values();

const listEligible = () => world.billboards.filter((row) => listBroken(row).length === 0);

test("every rule that leaves a billboard out is named, and a coordinate lists its matches first, by rank", async () => {
  const ranked = bruteForce(listEligible(), world.shops, { radiusM: 500, ring: RING }).matches.map(({ name }) => name);
  const kinds = new Set();
  for (const { lat, lon } of pickUnlike(world.billboards, (row) => listBroken(row, RING).map(({ kind }) => kind))) {
    const { billboards } = await call("mapSite", { question: { ...question, ring: RING }, at: { lat, lon } });
    for (const { name, broken, rank } of billboards) {
      expect(broken).toMatchObject(
        listBroken(
          world.billboards.find((row) => row.name === name),
          RING,
        ),
      );
      expect(rank ?? 0).toBe(ranked.indexOf(name) + 1);
      for (const { kind } of broken) kinds.add(kind);
    }
    const ranks = billboards.map(({ rank = 999 }) => rank);
    expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
  }
  expect(kinds.size).toBe(6);
});

test("the find box lists those with the text that are no match, an exact id first", async () => {
  const others = world.billboards.filter((row) => row.id.includes("b1") && listBroken(row).length > 0);
  const { count, billboards } = await call("leftOut", { source: { search: question }, find: "B1" });
  expect([count, billboards.length, billboards[0].id]).toEqual([others.length, 8, "b1"]);
  const filtered = await call("leftOut", { source: { search: question }, find: "east" });
  expect(filtered.billboards[0].broken.map((rule) => describeBrokenRule(rule, "km"))).toContain(
    "Filtered out: the filter is “vendor is North or South”, and this has “East”.",
  );
});

test("each place has its count of matches and its best, and a rank is set against the others", async () => {
  const { matches, pairs } = bruteForce(listEligible(), world.shops, { radiusM: 500 });
  const { rows } = await call("placeRows", { source: { search: question } });
  expect(rows).toMatchObject(
    world.shops.map((shop) => {
      const own = matches.filter(({ name }) => pairs.some(([row, place]) => row.name === name && place === shop));
      const billboards = own.slice(0, 3).map((row) => ({
        ...{ name: row.name, number: matches.indexOf(row) + 1, distanceM: expect.closeTo(distanceM(row, shop), 2) },
      }));
      return { id: shop.id, count: own.length, billboards, ...(own.length === 0 && { cause: expect.any(String) }) };
    }),
  );
  const bare = await call("placeRows", { source: { search: question }, onlyUncovered: true, find: "LOW" });
  expect(bare.rows).toEqual(rows.filter(({ count }, at) => count === 0 && world.shops[at].Tier === "Low"));
  expect(bare.total).toBeGreaterThan(0);

  const billboard = rows.find(({ count }) => count > 1).billboards[1];
  const reason = await call("explainRank", { search: question, billboard });
  const stated = matches.filter(({ reach }) => reach);
  expect(reason).toMatchObject({
    ...{ rank: billboard.number, matched: matches.length },
    reach: { below: stated.filter(({ reach }) => reach < billboard.reach).length, others: stated.length - 1 },
    cost: { above: matches.filter(({ cost }) => cost > billboard.price).length },
  });
});

test("a plan says of each billboard only what brute force bears out", async () => {
  const bans = world.billboards.slice(0, 10).map(({ id }) => id);
  const { draft, billboards, cost } = await call("plan", { ...world.question, budget: 900, bans });
  const serves = (row) => world.shops.filter((shop) => distanceM(row, shop) <= 500);
  const isCovered = (shop, without = "") =>
    billboards.some((row) => row.name !== without && serves(row).includes(shop));
  const kinds = new Set();
  const sort = (row) => [
    ...[billboards.some(({ name }) => name === row.name), bans.includes(row.id), !row.cost],
    ...[Math.min(2, serves(row).length), serves(row).every((shop) => isCovered(shop)), !row.unit],
  ];
  for (const { lat, lon } of pickUnlike(world.billboards, sort)) {
    const [row] = (await call("mapSite", { question: world.question, at: { lat, lon } })).billboards;
    const reason = await call("explainChoice", { plan: { draft }, billboard: row });
    const number = billboards.findIndex(({ name }) => name === row.name) + 1;
    const rival = billboards.find(({ unit }) => unit && Number(unit) === Number(row.unit));
    const [isBanned, isUnpriced] = [bans.includes(row.id), row.cost === null];
    kinds.add(reason.kind);
    if (number) {
      const count = serves(row).filter((shop) => !isCovered(shop, row.name)).length;
      expect(reason).toMatchObject({ kind: "bought", number, secures: { count } });
    } else if (serves(row).length === 0) expect(reason).toEqual({ kind: "unmatched", isBanned });
    else if (isBanned || isUnpriced || rival)
      expect([reason.isBanned, reason.isUnpriced, reason.rival?.id]).toEqual([isBanned, isUnpriced, rival?.id]);
    else {
      const standIns = billboards.filter((other) => serves(row).every((shop) => serves(other).includes(shop)));
      expect(reason.standIn?.price ?? Number.POSITIVE_INFINITY).toBe(Math.min(...standIns.map(({ price }) => price)));
      expect(reason.gained.count).toBe(serves(row).filter((shop) => !isCovered(shop)).length);
      expect(reason.obstacles).toEqual(cost + row.cost > 900 ? [{ kind: "budget", over: cost + row.cost - 900 }] : []);
    }
  }
  expect(kinds.size).toBe(4);
  const { count } = await call("leftOut", { source: { plan: { draft } }, find: "road" });
  expect(count).toBe(world.billboards.length - billboards.length);
});

test("a rank is put in words, and the parts of a score add up as shown", () => {
  const reason = { rank: 412, matched: 1860, reach: { below: 91, above: 9, others: 100 } };
  const cost = { below: 60, above: 30, others: 100 };
  const ranges = { reach: [1, 9], cost: [1, 9] };
  expect(describeRank({ ...reason, cost }, { reach: 5, cost: 5 }, { reachWeight: 1, costWeight: 1 }, ranges)).toBe(
    "Ranks 412 of 1,860: more impressions than 91% of the other matches, and dearer than 60%.",
  );
  expect(roundParts({ reach: 38.74, cost: 18.84, closeness: 0 })).toEqual({ reach: 38.7, cost: 18.9, closeness: 0 });
});

test("Street View stands in front of a face and looks back at it", () => {
  const at = { lat: 51.5, lon: -0.1 };
  const query = new URL(buildStreetViewUrl(at, 90)).searchParams;
  const [lat, lon] = query.get("viewpoint").split(",").map(Number);
  expect(distanceM({ lat, lon }, travel(at, 90, 25))).toBeLessThan(1);
  expect(query.get("heading")).toBe("270");
});
