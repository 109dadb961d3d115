import { gridDisk, gridDiskDistances, latLngToCell } from "h3-js";
import { beforeAll, expect, test } from "vitest";
import { nearbyRequestSchema } from "@/lib/nearby";
import { importContent, importWorld, requestFor } from "@/test-support/fixtures";
import { bruteForce, distanceM } from "@/test-support/oracle";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { selectFresh } from "../clickhouse/select";
import { trusted } from "../clickhouse/sql";
import { nearby, nearbyValues } from "../nearby/nearby";
import { resolveScope } from "../search";
import { cellFacts } from "./cell-facts";
import { compareIndexes } from "./compare-indexes";
import { inspect } from "./inspect";
import { measureFunnel } from "./measure-funnel";
import { ringGrid } from "./ring-grid";
import { worstCases } from "./worst-cases";

const spots = { "O'Fiji": AWKWARD_SPOTS.Fiji, Pentagon: AWKWARD_SPOTS["Pentagon 1"], London: AWKWARD_SPOTS.Greenwich };
const { places, billboards } = syntheticWorld(5, spots, { placesPerSpot: 5, billboardsPerPlace: 60, farthestM: 5000 });
const radiusM = 1500;
const ring = { resolution: 8, k: 1 };
const findCell = ({ lat, lon }, resolution = 8) => latLngToCell(lat, lon, resolution);
const within = (at) => billboards.filter((billboard) => distanceM(billboard, at) <= radiusM);
function candidatePairs({ resolution, k }) {
  const cells = billboards.map((billboard) => findCell(billboard, resolution));
  return places
    .flatMap((place) => gridDisk(findCell(place, resolution), k))
    .reduce((sum, cell) => sum + cells.filter((own) => own === cell).length, 0);
}
let scope;

beforeAll(async () => {
  await importWorld("lab", { places, billboards });
  scope = await resolveScope(requestFor("lab", { radiusM, ring }));
});

test.each(Object.entries(spots))(
  "at %s, each billboard has its true fate and its true number of rings away",
  async (_, at) => {
    const rings = gridDiskDistances(findCell(at), 10);
    const expected = billboards.flatMap((billboard) => {
      const [ringsAway, isNear] = [
        rings.findIndex((cells) => cells.includes(findCell(billboard))),
        distanceM(billboard, at) <= radiusM,
      ];
      const isCandidate = ringsAway === 0 || ringsAway === 1;
      return isNear || isCandidate
        ? `${billboard.id} ${isNear ? (isCandidate ? "matched" : "missed") : "wasted"} ${ringsAway}`
        : [];
    });
    expect(expected).not.toEqual([]);
    const inspection = await inspect(scope, at);
    expect(
      inspection.billboards
        .map(({ id, fate, ringsAway }) => `${id} ${fate.replace(/sure|measured/, "matched")} ${ringsAway}`)
        .sort(),
    ).toEqual(expected.sort());
    expect(inspection.cells).toHaveLength(at === spots.Pentagon ? 6 : 7);
    expect(await cellFacts(scope, findCell(at))).toMatchObject({
      isPentagon: at === spots.Pentagon,
      billboards: billboards.filter((billboard) => findCell(billboard) === findCell(at)).length,
    });
  },
);

test.each(Object.entries(spots))(
  "at %s, the safe indexes miss nothing and a lone geohash misses some",
  async (_, at) => {
    const runs = await compareIndexes(scope, at);
    const run = (name) => runs.find((each) => each.name.startsWith(name));
    expect(["Bounding box", "Geohash 4 and", "Quadkey"].map((name) => run(name).missed)).toEqual([0, 0, 0]);
    expect(run("Geohash 6").missed).toBeGreaterThan(0);
    expect(run("H3").missed).toBe((await inspect(scope, at)).counts.missed);
    expect(run("Full scan")).toMatchObject({ candidates: billboards.length, rowsRead: billboards.length });
    expect(run("Bounding box").granulesRead).toBeLessThan(run("Full scan").granulesRead);
  },
);

test("the worst places and the smallest k that loses nothing equal brute force", async () => {
  const countLost = (place) => bruteForce(billboards, [place], { radiusM, ring }).missed;
  const { places: worst, losslessK } = await worstCases(scope);
  expect(worst).not.toEqual([]);
  expect(worst.map(({ id, lost }) => [id, lost])).toEqual(
    places
      .map((place) => [place.id, countLost(place)])
      .filter(([, lost]) => lost)
      .sort((a, b) => b[1] - a[1]),
  );
  expect(losslessK).toBe(
    [0, 1, 2, 3, 4].find((k) =>
      places.every((place) => bruteForce(billboards, [place], { radiusM, ring: { resolution: 8, k } }).missed === 0),
    ),
  );
});

test("the probe takes as large a ring as the search does", async () => {
  const [at] = places;
  const widest = await resolveScope(requestFor("lab", { radiusM, ring: { resolution: 10, k: 126 } }));
  const { cells, counts } = await inspect(widest, at);
  expect(cells).toHaveLength(gridDisk(findCell(at, 10), 126).length);
  expect([counts.missed, counts.measured + counts.sure]).toEqual([0, within(at).length]);
});

test("the grid and the funnel equal brute force, and the funnel's SQL runs as pasted", async () => {
  const { squares, oneIn } = await ringGrid(scope);
  expect([oneIn, squares.length]).toEqual([1, 72]);
  for (const square of squares.filter((_, index) => index % 10 === 0)) {
    const { matches, missed } = bruteForce(billboards, places, { radiusM, ring: square });
    expect(square).toMatchObject({
      recall: matches.length / (matches.length + missed),
      candidatesPerMatch: expect.closeTo(candidatePairs(square) / matches.length, 6),
    });
  }
  const matched = bruteForce(billboards, places, { radiusM, ring }).matches.length;
  const funnel = await measureFunnel(
    await resolveScope(requestFor("lab", { radiusM, ring, brands: Object.keys(spots) })),
  );
  expect(funnel.stages.map(({ count }) => count)).toEqual([
    places.length * billboards.length,
    candidatePairs(ring),
    matched,
  ]);
  expect(await selectFresh(trusted(funnel.sql))).toEqual([{ matched }]);
  expect(funnel.explain).toContain("ReadFromMergeTree");
});

test("the worst places and the grid go by each place's radius, and a probe by the search's", async () => {
  const radiusRules = [{ column: "category", operator: "=", value: "Gym", radiusM: 3000 }];
  const request = requestFor("lab", { radiusM: 700, radiusRules, ring });
  const ruled = await resolveScope(request);
  const lost = places
    .map((place) => [place.id, bruteForce(billboards, [place], request).missed])
    .filter(([, count]) => count);
  expect(lost).not.toEqual([]);
  expect((await worstCases(ruled)).places.map(({ id, lost }) => [id, lost])).toEqual(lost.sort((a, b) => b[1] - a[1]));
  const { matches, missed } = bruteForce(billboards, places, request);
  expect((await ringGrid(ruled)).squares).toContainEqual(
    expect.objectContaining({ ...ring, recall: matches.length / (matches.length + missed) }),
  );
  const everyPlace = [{ column: "category", operator: "!=", value: "none", radiusM: 50 }];
  const { counts } = await inspect(
    await resolveScope(requestFor("lab", { radiusM, radiusRules: everyPlace })),
    spots.London,
  );
  expect([counts.missed, counts.sure + counts.measured]).toEqual([0, within(spots.London).length]);
});

const near = (more) => nearbyRequestSchema.parse({ kind: "billboards", name: "lab", radiusM, limit: 1000, ...more });

test.each(Object.entries(spots))("nearby at %s equals brute force, nearest first", async (_, at) => {
  const expected = within(at).sort((a, b) => distanceM(a, at) - distanceM(b, at) || (a.id < b.id ? -1 : 1));
  expect(expected).not.toEqual([]);
  expect((await nearby(near({ at }))).results).toMatchObject(
    expected.map((billboard) => ({ id: billboard.id, distanceM: expect.closeTo(distanceM(billboard, at), 3) })),
  );
  expect(await nearby(near({ at, limit: 0 }))).toMatchObject({ matched: expected.length, results: [] });
});

test("filters read kept columns as the file spelt them", async () => {
  const rows = [
    "a;4,5;Öffen;03/04/2027;03/04/2027",
    "b;3.9;öffen;25/04/2027;04/03/2027",
    "c;n/a;Zu;;",
    "d;1.200,0;;1 May 2027;",
  ];
  await importContent(
    "places",
    "rated",
    `id;Rating;Status;Free;Vague;lat;lon\n${rows.map((row) => `${row};1.5;2.5`).join("\n")}`,
  );
  const request = (...filters) =>
    near({
      kind: "places",
      name: "rated",
      at: { lat: 1.5, lon: 2.5 },
      filters: filters.map(([column, operator, value]) => ({ column, operator, value })),
    });
  const ids = async (...filters) => (await nearby(request(...filters))).results.map(({ id }) => id).join("");
  expect(await ids(["rating", ">=", "4"])).toBe("ad");
  expect(await ids(["Status", "=", "ÖFFEN"], ["status", "=", "zu"])).toBe("abc");
  expect(await ids(["Status", "!=", "zu"], ["Rating", "<=", "5"])).toBe("ab");
  expect(await ids(["Free", ">=", "2027-04-04"])).toBe("bd");
  expect(
    (await nearbyValues(request(["Status", "=", "zu"]), { column: "Status", text: "" })).map(({ count }) => count),
  ).toEqual([2, 1, 1]);
  await expect(ids(["Vague", ">=", "2027-04-01"])).rejects.toThrow("day or the month first");
  await expect(ids(["Stars", ">=", "4"])).rejects.toThrow('no column "Stars"');
});
