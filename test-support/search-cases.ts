import fc from "fast-check";
import { pointSchema } from "@/lib/point";
import { addPoint, changePoint, removePoint } from "@/server/datasets/edit-point";
import { resolveScope } from "@/server/search";
import { importContent, requestFor, searchIn } from "./fixtures";
import { answerRequest, travel } from "./oracle";
import { AWKWARD_SPOTS, syntheticWorld, toCsv, withPlaceColumns } from "./synthetic-points";

const world = syntheticWorld(1, AWKWARD_SPOTS);
const billboards = world.billboards.map((row, index) => ({ ...row, vendor: index % 97 ? "Common" : "Rare" }));
const places = withPlaceColumns(world.places);

const INVENTORIES = {
  whole: billboards,
  odd: billboards.filter((_, index) => index % 2),
  even: billboards.filter((_, index) => !(index % 2)),
  bare: billboards.map((row) => ({ ...row, reach: null, cost: null })),
  tied: billboards.map((row) => ({ ...row, reach: 1000, cost: 50 })),
  // So few that many places go uncovered at any radius.
  sparse: billboards.filter((_, index) => index % 40 === 0),
};

/** Each query takes longer on a cluster, where only its plan is new. */
const countRuns = (runs) => Math.ceil(runs / (process.env.CLICKHOUSE_CLUSTER ? 3 : 1));

/** Nothing favours small values, and the values are the same in every run. */
export const sampleCases = (arbitrary, seed, runs) =>
  fc.sample(arbitrary, { seed, numRuns: countRuns(runs), unbiased: true });

const radius = fc
  .integer({ min: 0, max: 1000 })
  .map((step) => 50 * (80_467.2 / 50) ** (step / 1000) - 1e-6 * Math.sign(step));
const filter = (column, operator, value) => ({ column, operator, value });
const rule = fc
  .tuple(
    fc.constantFrom(
      filter("Type", "=", "urban"),
      filter("Size", ">=", "70"),
      filter("category", "!=", "Gym"),
      filter("id", "=", "Fiji 1"),
    ),
    radius,
  )
  .map(([condition, radiusM]) => ({ ...condition, radiusM }));
const sometimes = (arbitrary) => fc.oneof(fc.constant(undefined), arbitrary);

export const chosenRing = fc.record({ resolution: fc.integer({ min: 3, max: 10 }), k: fc.integer({ min: 0, max: 5 }) });

/** From 50 m to 50 miles, at pentagons, poles and longitude 180. */
export const question = fc.record({
  data: fc.constantFrom(
    "whole",
    "whole",
    "bare",
    "tied",
    "sparse",
    "edited",
    "edited and another",
    "half edited",
    "not yet edited",
  ),
  radiusM: radius,
  radiusRules: sometimes(fc.array(rule, { minLength: 1, maxLength: 3 })),
  radiusColumn: sometimes(fc.constantFrom("Catchment", "Drive (km)")),
  brands: sometimes(fc.subarray(Object.keys(AWKWARD_SPOTS), { minLength: 1 })),
  category: fc.constantFrom(undefined, undefined, "Café"),
  placeFilters: sometimes(
    fc.constantFrom(
      [filter("Type", "=", "Urban"), filter("Type", "=", "MALL")],
      [filter("Size", "<=", "80"), filter("Type", "!=", "Rural")],
    ),
  ),
  filters: sometimes(
    fc.constantFrom(
      [filter("format", "!=", "screen")],
      [filter("format", "=", "Poster"), filter("format", "=", "Screen")],
      [filter("vendor", "=", "Rare")],
    ),
  ),
  exclusions: fc.constantFrom(
    [],
    [],
    [{ category: "Gym", radiusM: 200 }],
    [{ radiusM: 30 }, { brand: "Fiji", radiusM: 5000 }],
  ),
});

/** Imports the datasets under names of their own. Returns a function from a `question` to its scope and true answer. */
export async function importCases(name) {
  for (const [inventory, rows] of Object.entries(INVENTORIES))
    await importContent("billboards", `${name} ${inventory}`, toCsv(rows));
  await importContent("places", name, toCsv(places));

  const now = { billboards: INVENTORIES.odd, places };
  const asItIs = async () => ({
    ...now,
    names: ["odd"],
    snapshot: (await searchIn(name, { billboards: [`${name} odd`], limit: 0 })).snapshot,
  });
  async function edit(kind, old, point) {
    const ref = { kind, name: kind === "places" ? name : `${name} odd`, id: old?.id };
    if (!old) await addPoint({ ...ref, point: pointSchema.parse(point) });
    else await (point ? changePoint({ ...ref, point }) : removePoint(ref));
    now[kind] = [...now[kind].filter((row) => row !== old), ...(point ? [{ ...old, ...point }] : [])];
  }
  const best = (index) => now.billboards.toSorted((a, b) => (b.reach ?? 0) - (a.reach ?? 0))[index];
  const snapshots = [];
  for (const round of [0, 1]) {
    snapshots.push(await asItIs());
    // Added rows would rank first, and stand where no row was imported. Removed ones had ranked first.
    for (const index of [3, 25, 38, 60]) {
      const at = travel(places[index + round], 90, 20 + index);
      await edit("billboards", undefined, { id: `new ${round} ${index}`, ...at, reach: 1e5, cost: 1, vendor: "Rare" });
    }
    for (const index of [0, 9]) await edit("billboards", best(index), travel(places[24 + index + round], 10, 45));
    for (const index of [1, 12]) await edit("billboards", best(index + 4), undefined);
    await edit("places", undefined, {
      id: `new ${round}`,
      ...travel(best(20), 0, 35),
      brand: "Fiji",
      category: "Café",
    });
    await edit("places", now.places[7], travel(best(30), 200, 70));
    await edit("places", now.places[14], undefined);
  }

  const choices = {
    "not yet edited": snapshots[0],
    "half edited": snapshots[1],
    edited: { ...now, names: ["odd"] },
    "edited and another": { ...now, billboards: [...now.billboards, ...INVENTORIES.even], names: ["even", "odd"] },
  };
  return async ({ data, exclusions = [], ...asked }) => {
    const { names, snapshot, ...rows } = choices[data] ?? { ...now, billboards: INVENTORIES[data], names: [data] };
    const request = requestFor(name, {
      ...asked,
      snapshot,
      billboards: names.map((inventory) => `${name} ${inventory}`),
      exclusions: exclusions.map((exclusion) => ({ ...exclusion, places: name })),
    });
    return { request, scope: await resolveScope(request), expected: answerRequest(rows, request) };
  };
}
