import { beforeAll, expect, test } from "vitest";
import { importWorld, requestFor } from "@/test-support/fixtures";
import { answerRequest } from "@/test-support/oracle";
import { recordQueries } from "@/test-support/record-queries";
import { READERS, sortValues } from "@/test-support/sort-values";
import { AWKWARD_SPOTS, syntheticWorld } from "@/test-support/synthetic-points";
import { runOperation } from "../operations/run-operation";

const caller = { actor: { role: "planner" }, origin: "" };
const call = (name, search, input) => runOperation(name, { source: { search }, ...input }, caller);

async function readPage(request, input) {
  let page;
  const queries = await recordQueries(async () => {
    page = await call("gridPage", request, input);
  });
  return { page, sent: queries.join() };
}

const town = syntheticWorld(
  9,
  { Town: AWKWARD_SPOTS.Fiji },
  { placesPerSpot: 200, billboardsPerPlace: 60, farthestM: 3000 },
);
// A rate card: thousands are level on score, so distance decides.
const world = {
  places: town.places,
  billboards: town.billboards.map((row, index) => ({
    ...row,
    reach: 1000 * (1 + (index % 7)),
    cost: 50 * (1 + (index % 5)),
  })),
};
const varied = {
  places: town.places,
  billboards: town.billboards.map((row, index) => ({
    ...row,
    vendor: index % 9 ? `${["École", "ecole", "Zed", "b"][index % 4]} ${index % 301}` : "",
    Height: index % 5 ? (index % 97) - 40.5 : "",
  })),
};
beforeAll(async () => {
  await importWorld("grid town", world);
  await importWorld("varied town", varied);
});

test("a deep page measures only its band of scores, and pages that meet lose no row", async () => {
  const request = requestFor("grid town", { radiusM: 900 });
  const { matches } = answerRequest(world, request);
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
  const truly = answerRequest(world, closer).matches;
  // Billboards on one rim differ by less than the stored positions do.
  expect(byReach.map(({ rank }) => truly[rank - 1])).toMatchObject(
    byReach.map(({ reach, cost, radiusShare }) => ({ reach, cost, radiusShare: expect.closeTo(radiusShare, 6) })),
  );
  expect(new Set(byReach.map(({ rank }) => rank)).size).toBe(100);
  await expect(call("gridSelection", request, {})).rejects.toThrow("At most 3,000 billboards");
});

const heights = new Map(varied.billboards.map(({ id, Height }) => [id, Height]));

test.each([
  ...["cost", "cpm", "lat", "distanceM"].map((column) => [column, READERS[column], "arraySlice(sorted"]),
  ...["vendor", "format", "id"].map((column) => [column, READERS[column], "own_text"]),
  [{ header: "Height" }, ({ id }) => heights.get(id), "own_text"],
])("a deep page by %j sorts only its band, and equals brute force", async (column, read, mark) => {
  const request = requestFor("varied town", { radiusM: 2500 });
  const { matches } = answerRequest(varied, request);
  expect(matches.length).toBeGreaterThan(10_000);
  for (const isDescending of [false, true]) {
    const sort = { column, isDescending };
    const values = sortValues(matches, read, isDescending);
    for (const offset of [6050, matches.length - 30, matches.length + 2000]) {
      const { page, sent } = await readPage(request, { sort, offset });
      expect(sent).toContain(mark);
      const truly = page.map(({ rank }) => matches[rank - 1]);
      expect(truly.map(({ id }) => id)).toEqual(page.map(({ id }) => id));
      expect(truly.map((match) => read(match) || null)).toEqual(
        values
          .slice(offset, offset + 100)
          .map((value) => (typeof value === "number" ? expect.closeTo(value, 3) : value)),
      );
    }
    // A run that begins in the first block is sorted whole, so the two ways must agree on ties too.
    const whole = await call("gridSelection", request, { sort, offset: 1999, count: 101 });
    const banded = await call("gridSelection", request, { sort, offset: 2000, count: 100 });
    expect(banded).toEqual(whole.slice(1));
  }
});

test("a page's ties are measured by themselves while they are few, and by a walk when they are not", async () => {
  const request = requestFor("grid town", { radiusM: 2500 });
  const { matches } = answerRequest(world, request);
  for (const [column, isFew] of [
    ["cost", true],
    ["id", false],
  ]) {
    const { page, sent } = await readPage(request, { sort: { column } });
    expect(page.map(({ rank }) => matches[rank - 1].id)).toEqual(page.map(({ id }) => id));
    expect(page).toHaveLength(100);
    expect(sent.includes("own_cell"), column).toBe(isFew);
  }
});

test("a moved billboard is ranked where it stands now", async () => {
  const [moved, ...others] = world.billboards;
  const { lat, lon } = world.places[0];
  await importWorld("moved town", world);
  const change = { kind: "billboards", name: "moved town", id: moved.id, point: { lat, lon, cost: 1 } };
  await runOperation("changePoint", change, caller);
  const now = { ...world, billboards: [{ ...moved, ...change.point }, ...others] };
  for (const closenessWeight of [0, 0.5]) {
    const request = requestFor("moved town", { radiusM: 900, closenessWeight });
    const { page, sent } = await readPage(request, { sort: { column: "cost" } });
    expect(sent).toContain("dictHas");
    const rank = 1 + answerRequest(now, request).matches.findIndex(({ id }) => id === moved.id);
    expect(page[0]).toMatchObject({ id: moved.id, rank, distanceM: 0 });
    expect(page.filter(({ id }) => id === moved.id)).toHaveLength(1);
  }
});
