import fc from "fast-check";
import { expect, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { editPoint } from "@/test-support/changes";
import { importWorld, requestFor, searchIn } from "@/test-support/fixtures";
import { killedAfter } from "@/test-support/kill-writes";
import { bruteForce, travel } from "@/test-support/oracle";
import { AWKWARD_SPOTS, seeded } from "@/test-support/synthetic-points";
import { forgetAnswers } from "../clickhouse/cached-query";
import { countRows } from "../clickhouse/select";
import { inspect } from "../lab/inspect";
import { resolveScope, selectPairs } from "../search";
import { findDataset, readCatalogue } from "./catalogue";
import { deleteDataset } from "./manage-dataset";

const refTo = async (kind, name) => ({ kind, name, version: findDataset(await readCatalogue(), kind, name).version });
const add = async (name, point) => editPoint({ ...(await refTo("billboards", name)), point: pointSchema.parse(point) });

/** Rows of billboards that the rims of several circles cut, and shops with nothing near. */
function streets(seed) {
  const random = seeded(seed);
  const near = (metres) => travel(AWKWARD_SPOTS["New York"], 360 * random(), metres * Math.sqrt(random()));
  const places = Array.from({ length: 9 }, (_, index) => ({ id: `p${index}`, ...near(index < 6 ? 2000 : 30_000) }));
  const billboards = Array.from({ length: 8 }, () => [near(1500), 360 * random()]).flatMap(([start, bearing], street) =>
    Array.from({ length: 30 }, (_, index) => ({ id: `b${street}.${index}`, ...travel(start, bearing, 25 * index) })),
  );
  return { places, billboards };
}

const edit = fc.record({
  kind: fc.constantFrom("billboards", "billboards", "billboards", "places"),
  action: fc.constantFrom("add", "add", "move", "remove"),
  beside: fc.constantFrom("billboards", "places"),
  pick: fc.noBias(fc.nat(1000)),
  writesAllowed: fc.oneof(fc.constant(Number.POSITIVE_INFINITY), fc.noBias(fc.integer({ min: 1, max: 2 }))),
});

test("every snapshot equals brute force on its own rows, whatever edits follow it or die part-way", async () => {
  const seen = { done: 0, killed: 0 };
  await fc.assert(
    fc.asyncProperty(fc.nat(1000), fc.array(edit, { minLength: 5, maxLength: 5 }), async (seed, edits) => {
      const world = streets(seed);
      await importWorld("snapshots", world);
      const live = { billboards: new Map(world.billboards.entries()), places: new Map(world.places.entries()) };
      const snapshots = new Map();
      const takeSnapshot = async () => {
        const { snapshot } = await searchIn("snapshots", { limit: 0 });
        snapshots.set(snapshot.join(), [snapshot, [...live.billboards.values()], [...live.places.values()]]);
      };
      await takeSnapshot();

      for (const [turn, { kind, action, beside, pick, writesAllowed }] of edits.entries()) {
        const picked = (from) => [...live[from]][pick % live[from].size];
        const key = action === "add" ? undefined : picked(kind)[0];
        const point = action === "remove" ? undefined : { id: `e${turn}`, ...travel(picked(beside)[1], pick, 3) };
        const request = { ...(await refTo(kind, "snapshots")), key, point: point && pointSchema.parse(point) };
        const saved = await killedAfter(writesAllowed, () => editPoint(request));
        seen[saved ? "done" : "killed"]++;
        if (saved) live[kind].delete(key);
        if (saved && point) live[kind].set(saved.key, point);
        await takeSnapshot();
      }

      // An answer remembered from before the edits would hide what they did.
      forgetAnswers();
      for (const [index, [snapshot, billboards, places]] of [...snapshots.values()].entries()) {
        for (const radiusM of index === 0 ? [600, 1000, 1500] : [1000]) {
          const { matches, covered, pairs } = bruteForce(billboards, places, { radiusM });
          const found = await searchIn("snapshots", { snapshot, radiusM, limit: 1000 });
          expect([found.matched, found.placesCovered, found.places]).toEqual([
            matches.length,
            covered.size,
            places.length,
          ]);
          expect(found.billboards.map(({ id }) => id).sort()).toEqual(matches.map(({ id }) => id).sort());
          const scope = await resolveScope(requestFor("snapshots", { snapshot, radiusM }));
          expect(await countRows(await selectPairs(scope))).toBe(pairs.length);
        }
      }
      // The next import would carry these edits forward.
      for (const kind of ["billboards", "places"]) await deleteDataset({ kind, name: "snapshots" });
    }),
    { seed: 12, numRuns: process.env.CLICKHOUSE_CLUSTER ? 2 : 6, endOnFailure: true },
  );
  expect(Math.min(seen.done, seen.killed)).toBeGreaterThan(0);
});

test("a billboard added between two shops costs an earlier snapshot no match, nor a later search if the edit dies", async () => {
  const world = {
    places: [-73.9925, -73.9675].map((lon, id) => ({ id, lat: 40.75, lon })),
    billboards: Array.from({ length: 101 }, (_, id) => ({ id, lat: 40.75, lon: (-73.985 + id * 0.0001).toFixed(4) })),
  };
  const point = { id: "new", lat: 40.75, lon: -73.981 };
  await importWorld("between", world);
  const { snapshot, matched } = await searchIn("between");
  expect(matched).toBe(88);
  expect(await killedAfter(1, () => add("between", point))).toBeUndefined();
  expect((await searchIn("between", { radiusM: 1001 })).matched).toBe(88);
  await add("between", point);
  expect((await searchIn("between", { radiusM: 1002, snapshot })).matched).toBe(88);
  expect((await searchIn("between", { radiusM: 1002 })).matched).toBe(89);
});

test("a later billboard covers no place of an earlier snapshot, and changes nothing that the lab shows of it", async () => {
  const shop = { id: "shop", lat: 40.75, lon: -73.98 };
  await importWorld("later", { places: [shop], billboards: [{ id: "far", ...travel(shop, 0, 1200) }] });
  const { snapshot } = await searchIn("later", { radiusM: 999 });
  const lab = async () =>
    inspect(await resolveScope(requestFor("later", { snapshot, radiusM: 1210, ring: { resolution: 3, k: 1 } })), shop);
  expect((await lab()).counts.sure).toBe(1);
  await add("later", { ...shop, id: "on the shop" });
  await add("later", { id: "farther", ...travel(shop, 0, 1300) });
  forgetAnswers();
  expect(await searchIn("later", { snapshot })).toMatchObject({ matched: 0, placesCovered: 0 });
  expect((await lab()).counts.sure).toBe(1);
});
