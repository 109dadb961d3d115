import { latLngToCell } from "h3-js";
import { beforeAll, expect, test } from "vitest";
import { explainNoMatch } from "@/lib/explain-no-match";
import { areaFromMap } from "@/lib/geo/area";
import { planRequestSchema } from "@/lib/plan-request";
import { makeLink, makePlan, solveAndSave } from "@/test-support/changes";
import { importContent, importWorld, requestFor, searchIn } from "@/test-support/fixtures";
import { travel } from "@/test-support/oracle";
import { uncoveredPage } from "../coverage/uncovered-places";
import { linkSummary } from "../links/link-content";
import { resolveScope } from ".";

const SHOP = { id: "shop", lat: 40.75, lon: -73.98 };
const BILLBOARD = { id: "near", ...travel(SHOP, 0, 600), cost: 2, Rating: "4.125", Faces: "1250" };
const ELSEWHERE = [0, 120, 240].map((bearing) => travel({ lat: 10, lon: 10 }, bearing, 1000));
const tooCheap = [{ column: "cost", operator: "<=", value: "1" }];
const readSummary = async (shows) => linkSummary(await makeLink(shows));

beforeAll(() => importWorld("causes", { places: [SHOP], billboards: [BILLBOARD] }));

test.each([
  [{ radiusM: 500, filters: tooCheap }, "no-inventory", "No billboard is that near."],
  [{ filters: tooCheap }, "filtered", "1 billboard is that near, but left out by the filters."],
  [{ area: ELSEWHERE }, "filtered", "1 billboard is that near, but left out by the area."],
  [{ exclusions: [{ places: "causes", radiusM: 700 }] }, "excluded", "1 billboard is that near, but excluded."],
  [{ ring: { resolution: 10, k: 0 } }, "missed", "1 billboard is that near, but missed by the chosen ring."],
  [{ ring: { resolution: 10, k: 0 }, filters: tooCheap }, "filtered", "left out by the filters."],
])("with %j the cause is %s, in the search, its coverage and a plan", async (asked, cause, sentence) => {
  expect(latLngToCell(BILLBOARD.lat, BILLBOARD.lon, 10)).not.toBe(latLngToCell(SHOP.lat, SHOP.lon, 10));
  const request = requestFor("causes", asked);
  expect(explainNoMatch(request, await searchIn("causes", asked))).toContain(sentence);
  expect((await uncoveredPage(await resolveScope(request), { offset: 0 })).rows).toMatchObject([{ cause }]);
  expect(await makePlan(planRequestSchema.parse({ ...request, budget: 9 }))).toMatchObject({
    uncovered: [{ cause }],
    exact: !asked.ring,
  });
});

test("the headline of a plan that wants two billboards for each place says so", async () => {
  const request = planRequestSchema.parse({ ...requestFor("causes"), budget: 9, least: 2 });
  const { pitch } = await readSummary({ plan: await solveAndSave("Two each", request) });
  expect(pitch).toMatchObject({ covered: 0, claim: "chosen locations have at least 2 billboards within 1 km" });
});

test("1.250 in a filter is a fraction among fractions, and is asked about elsewhere", async () => {
  const bounded = (column, value) => ({ filters: [{ column, operator: ">=", value }] });
  const matched = async (...bound) => (await searchIn("causes", bounded(...bound))).matched;
  expect([await matched("Rating", "4.125"), await matched("Rating", "4.126")]).toEqual([1, 0]);
  expect([await matched("Faces", "1,250"), await matched("Faces", "1.251k")]).toEqual([1, 0]);
  for (const column of ["Faces", "cost"]) await expect(matched(column, "1.250")).rejects.toThrow("two ways");
  await expect(makeLink({ question: requestFor("causes", bounded("cost", "1.250")) })).rejects.toThrow("two ways");
});

test.each([
  [-130, 100, [-120, -60, 0, 60]],
  [30, 290, [-180, -120, 60, 120, 180]],
  [-310, -100, [-180, -120, 60, 120, 180]],
  [170, 190, [-180, 180]],
  [-250, 260, [-180, -120, -60, 0, 60, 120, 180]],
])("a view from longitude %d to %d holds %j", async (west, east, inside) => {
  const csv = [
    "id,lat,lon",
    ...[-180, -120, -60, 0, 60, 120, 180].flatMap((lon) => [`${lon},10.5,${lon}`, `north,70.5,${lon}`]),
  ].join("\n");
  for (const kind of ["billboards", "places"]) await importContent(kind, "round the world", csv);
  const area = areaFromMap(
    [
      [60, west],
      [60, east],
      [-60, east],
      [-60, west],
    ].map(([lat, lon]) => ({ lat, lon })),
  );
  const { billboards } = await searchIn("round the world", { area });
  expect(billboards.map(({ id }) => Number(id)).sort((a, b) => a - b)).toEqual(inside);
});
