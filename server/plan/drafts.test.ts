import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { commandJson } from "@/test-support/command";
import { importContent, importWorld, requestFor } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { exportReport } from "../export/export-report";
import { purge } from "../records/sweep";
import { draftPlan } from "./drafts";
import { loadPlan } from "./load-plan";
import { planPage } from "./plan-page";
import { listPlans, savePlan } from "./saved-plans";

const AT = { lat: 40.75, lon: -73.98 };
const hoursOn = (hours) => Date.now() + 3_600_000 * hours;

test("a draft's pages, export and save are the plan that was solved, in another process and after its rows are gone", async () => {
  await openDatabase("drafts");
  await importWorld("drafted", { billboards: [{ id: "solved", ...AT, cost: 5 }], places: [{ id: "p", ...AT }] });
  const flags = ["--billboards", "drafted", "--places", "drafted", "--radius", "1km", "--budget", "9"];
  const { draft } = await commandJson(["plan", ...flags]);
  const request = planRequestSchema.parse({ ...requestFor("drafted"), budget: 9 });
  await importContent("billboards", "drafted", "id,lat,lon,cost\nlater,40.75,-73.98,1\n");
  await purge(hoursOn(23));

  const source = { draft };
  expect((await planPage(source, 0)).billboards).toMatchObject([{ id: "solved" }]);
  expect(await text((await exportReport({ format: "csv", source: { plan: source } })).chunks)).toContain("solved");
  const [saved, again] = await Promise.all([0, 1].map(() => savePlan({ name: "Once", source }, "double click")));
  expect([again, await listPlans()]).toMatchObject([saved, [{ name: "Once" }]]);

  const later = await draftPlan(request);
  expect(later.plan.billboards).toMatchObject([{ id: "later" }]);
  expect((await draftPlan(request)).draft).toBe(later.draft);

  await purge(hoursOn(26));
  await expect(planPage(source, 0)).rejects.toMatchObject({ code: "stale" });
  await expect(savePlan({ name: "Too late", source })).rejects.toMatchObject({ code: "stale" });
  expect((await loadPlan({ saved: saved.id })).plan.billboards).toMatchObject([{ id: "solved" }]);
});
