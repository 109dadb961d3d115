import { expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { makeLink, makePlan, solveAndSave } from "@/test-support/changes";
import { importContent, importWorld, requestFor, searchIn } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { listLinks } from "../links/client-links";
import { linkSummary } from "../links/link-content";
import { loadPlan } from "../plan/load-plan";
import { planChanges } from "../plan/plan-changes";
import { findSavedPlan } from "../plan/saved-plans";
import { listDatasets } from "./catalogue";
import { changeDataset, deleteDataset, findDatasetDependents } from "./manage-dataset";

const AT = { lat: 40.75, lon: -73.98 };
const WORLD = {
  billboards: [1, 2, 3].map((cost) => ({ id: `b${cost}`, ...AT, cost })),
  places: [{ id: "p", ...AT }],
};
const rename = (kind, name, newName) => changeDataset({ kind, name, newName });
const named = async (kind, name) => (await listDatasets()).find((each) => each.kind === kind && each.name === name);
const outcomes = async (...changes) => (await Promise.allSettled(changes)).map(({ status }) => status).sort();

test("a dataset keeps its id and its date through a rename, and its id through an import", async () => {
  await importWorld("first name", WORLD);
  const before = await named("billboards", "first name");
  const { snapshot } = await searchIn("first name");
  await rename("billboards", before.id, "second name");
  expect(await named("billboards", "second name")).toEqual({
    ...before,
    name: "second name",
    formerNames: ["first name"],
  });
  for (const more of [{}, { snapshot }, { billboards: [before.id, "second name"] }])
    expect(await searchIn("first name", more)).toMatchObject({
      matched: 3,
      billboards: Array(3).fill({ dataset: "second name" }),
    });
  await expect(deleteDataset({ kind: "billboards", name: "first name" })).rejects.toThrow('renamed "second name"');

  await importContent("billboards", before.id, "id,lat,lon\nonly,40.75,-73.98\n");
  expect(await named("billboards", "second name")).toMatchObject({ id: before.id, rows: 1 });
});

test("a name that has passed to another dataset never leads back", async () => {
  await importWorld("passed", WORLD);
  await rename("places", "passed", "passed on");
  await importContent("places", "passed", "id,lat,lon\nother,40.75,-73.98\n");
  expect((await searchIn("passed")).billboards[0].nearestPlaceId).toBe("other");
  await deleteDataset({ kind: "places", name: "passed" });
  await expect(searchIn("passed")).rejects.toThrow('No dataset of places is named "passed"');
});

test("of two renames that cannot both hold one is refused, and a change of currency undoes no import", async () => {
  for (const name of ["race a", "race b"]) await importWorld(name, WORLD);
  const one = ["fulfilled", "rejected"];
  expect(await outcomes(rename("places", "race a", "race x"), rename("places", "race b", "race x"))).toEqual(one);
  expect(await outcomes(rename("billboards", "race a", "race y"), rename("billboards", "race a", "race z"))).toEqual(
    one,
  );

  let changed;
  const onProgress = () => {
    changed ??= changeDataset({ kind: "billboards", name: "race b", currency: "EUR" });
  };
  await importContent("billboards", "race b", "id,lat,lon\nonly,40.75,-73.98\n", {}, { onProgress });
  await changed;
  expect(await named("billboards", "race b")).toMatchObject({ rows: 1 });
});

test("a saved plan, its pins, bans and prices follow a rename, even when another dataset takes the old name", async () => {
  await importWorld("vendor", WORLD);
  const choices = (name) => ({ pins: [`${name}/b3`], bans: [`${name}/b1`], prices: [{ id: `${name}/b3`, price: 4 }] });
  const request = planRequestSchema.parse({ ...requestFor("vendor"), budget: 9, ...choices("vendor") });
  const saved = await solveAndSave("Follows", request);
  const link = await makeLink({ question: requestFor("vendor") });
  const summary = await linkSummary(link);
  const bought = { cost: 4, idlePins: [], idleBans: [], billboards: [{ dataset: "vendor 2026", id: "b3" }] };

  for (const kind of ["billboards", "places"]) await rename(kind, "vendor", "vendor 2026");
  expect(await makePlan({ ...request, budget: 8 })).toMatchObject(bought);
  await importWorld("vendor", { billboards: [{ id: "b3", ...AT, cost: 1 }], places: [{ id: "far", lat: 1, lon: 1 }] });

  const { request: today } = await findSavedPlan(saved);
  expect(today).toMatchObject({ billboards: ["vendor 2026"], places: "vendor 2026", ...choices("vendor 2026") });
  expect((await loadPlan({ saved: saved.id })).plan).toMatchObject(bought);
  expect(await makePlan({ ...today, budget: 7 })).toMatchObject(bought);
  expect(await planChanges(saved)).toEqual([]);
  expect(await linkSummary(link)).toEqual(summary);

  await deleteDataset({ kind: "places", name: "vendor 2026" });
  const { request: orphaned } = await findSavedPlan(saved);
  await expect(makePlan(orphaned)).rejects.toThrow('No dataset of places is named "vendor 2026"');
  expect(await planChanges(saved)).toEqual([{ id: "vendor 2026", change: expect.stringContaining("deleted") }]);
});

test("a dataset names what depends on it, and its deletion ends just the links that it named", async () => {
  await openDatabase("dependents");
  for (const name of ["used", "other"]) await importWorld(name, WORLD);
  const plan = await solveAndSave("On it", { ...requestFor("used"), budget: 9 });
  await solveAndSave("Not on it", { ...requestFor("other"), budget: 9 });
  const planLink = await makeLink({ plan }, "plan");
  await makeLink({ question: requestFor("other") }, "apart");
  const shown = await makeLink({ question: requestFor("used") }, "shown");
  await makeLink({ question: requestFor("other", { exclusions: [{ places: "used", radiusM: 5 }] }) }, "excluded");

  const ref = { kind: "places", name: "used" };
  expect(await findDatasetDependents(ref)).toMatchObject({
    plans: [{ id: plan.id, name: "On it" }],
    links: [{ label: "shown" }, { label: "excluded" }],
  });
  await deleteDataset(ref);
  expect((await listLinks()).map(({ label }) => label)).toEqual(["apart", "plan"]);
  await expect(linkSummary(shown)).rejects.toThrow("withdrawn");
  expect((await linkSummary(planLink)).pitch.covered).toBe(1);
});
