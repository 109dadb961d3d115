import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { pointSchema } from "@/lib/point";
import { copyDataset, moveOften, removeFirst } from "@/test-support/bulk-data";
import { commandJson, runCommand } from "@/test-support/command";
import {
  importContent,
  importWorld,
  requestFor,
  scratchFile,
  scratchFolder,
  searchIn,
  storedRows,
} from "@/test-support/fixtures";
import { killedAfter } from "@/test-support/kill-writes";
import { openDatabase } from "@/test-support/open-database";
import {
  expectLinkAsReleased,
  expectLinkClosed,
  expectStoredHistory,
  expectStoredWork,
  openLink,
  storedFile,
  storedStatements,
  tokens,
  turnLinksOn,
} from "@/test-support/stored/stored-work";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { listDatasets } from "../datasets/catalogue";
import { listTreeParts } from "../datasets/cell-tree/open-tree";
import { addPoint, changePoint, removePoint } from "../datasets/edit-point";
import { deleteDataset } from "../datasets/manage-dataset";
import { createLink, listLinks } from "../links/client-links";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";
import { listPlans, renamePlan, savePlan } from "../plan/saved-plans";
import { presentAddress, readPresentAddress } from "../present/presentations";
import { commit } from "../records/commit";
import { purge } from "../records/sweep";
import { queryRanking, queryTotals, resolveScope } from "../search";
import { backUp } from "./back-up";
import { restore } from "./restore";

const OLD_BACKUP = storedFile("schema-3.backup");
const LATER = () => Date.now() + 3_600_000;

const POINT = { id: "a", lat: 40.71, lon: -74.001, cost: 5 };
/** A restore gives each version a new number. */
const sorted = async () =>
  (await listDatasets()).map(({ version: _version, ...dataset }) => dataset).sort((a, b) => a.id.localeCompare(b.id));

async function backUpToFile() {
  const path = `${scratchFolder()}/all.backup`;
  await backUp(path);
  return path;
}

async function expectRestored(name) {
  const [path, datasets] = [await backUpToFile(), await sorted()];
  await openDatabase(`${name}_restored`);
  await restore(path);
  expect(await sorted()).toEqual(datasets);
}

test("a backup of 500 datasets restores", { timeout: 600_000 }, async () => {
  await openDatabase("many");
  const rows = Array.from({ length: 10 }, (_, id) => ({ ...POINT, id }));
  await importWorld("0", { billboards: [...rows, { id: "bad" }], places: rows });
  const names = Array.from({ length: 250 }, (_, index) => String(index));
  for (const kind of ["billboards", "places"]) await copyDataset(kind, "0", names.slice(1));
  await expectRestored("many");
  expect(await listDatasets()).toHaveLength(500);
  for (let start = 0; start < names.length; start += 50) {
    const billboards = names.slice(start, start + 50);
    expect(await searchIn(names[start], { billboards })).toMatchObject({ matched: 500, placesCovered: 10 });
  }
});

test("datasets at the limit of edits restore, and an edit that died stays unseen", async () => {
  await openDatabase("limit");
  await importWorld("a", { billboards: [{ ...POINT, lat: 10 }], places: [POINT] });
  const { version } = (await listDatasets()).find(({ kind }) => kind === "billboards");
  const dead = { kind: "billboards", name: "a", version, point: pointSchema.parse({ ...POINT, id: "dead" }) };
  expect(await killedAfter(1, () => addPoint(dead))).toBeUndefined();
  await moveOften("a", 5000, { ...POINT, id: "moved" });
  await copyDataset("billboards", "a", ["b", "c", "d"]);
  await expectRestored("limit");
  const { billboards } = await searchIn("a", { billboards: ["a", "b", "c", "d"] });
  expect(billboards.map(({ id }) => id)).toEqual(["moved", "moved", "moved", "moved"]);
});

test("a restored dataset is walked and ranked without the rows that its backup left out", async () => {
  await openDatabase("thinned");
  // Each is better than the next on both values, so few besides the best 2,000 are contenders.
  const billboards = Array.from({ length: 50_000 }, (_, id) => ({ ...POINT, id, reach: 1e8 / (id + 1), cost: id + 1 }));
  await importWorld("a", { billboards, places: [POINT] });
  await removeFirst("a", 1000);
  await expectRestored("thinned");
  expect(await listTreeParts()).not.toEqual([]);
  const request = requestFor("a", { offset: 1500, limit: 3 });
  const [scope, force] = [await resolveScope(request), { join: "tree", list: "contenders" }];
  expect(await queryTotals(scope, { force })).toMatchObject({ matched: 49_000, placesCovered: 1 });
  expect((await queryRanking(scope, request, { force })).billboards.map(({ id }) => id)).toEqual([
    "2500",
    "2501",
    "2502",
  ]);
});

const withoutSnapshots = (plans) => plans.map((plan) => ({ ...plan, figures: { ...plan.figures, snapshot: [] } }));

test("everything survives a backup and restore, and links are off until they are turned on", async () => {
  await openDatabase("whole", storedStatements("schema-3-history"));
  const address = await presentAddress(new URLSearchParams("places=stores"));
  const [path, datasets, plans, links] = [await backUpToFile(), await sorted(), await listPlans(), await listLinks()];
  await expect(restore(path)).rejects.toThrow("already has imported datasets");

  await openDatabase("whole_restored");
  expect(await commandJson(["restore", path])).toEqual({ datasets: 6, links: 5 });
  await purge(LATER());
  expect(await sorted()).toEqual(datasets);
  expect(withoutSnapshots(await listPlans())).toEqual(withoutSnapshots(plans));
  expect(await listLinks()).toEqual(links.map((link) => ({ ...link, enabled: false })));
  for (const token of Object.values(tokens)) await expectLinkClosed(token);
  await turnLinksOn();
  await expectStoredHistory();
  expect(await readPresentAddress(new URLSearchParams(address.split("?")[1]))).toEqual({ hidden: "places=stores" });

  // A plan still finds its own rows, unless they have been edited since and the backup left some out.
  const [{ id }] = plans;
  const search = async (revision) => {
    const { request, plan } = await loadPlan({ saved: id, revision });
    return searchIn("", { ...request, snapshot: plan.snapshot });
  };
  expect(await search(2)).toMatchObject({ places: 6 });
  await expect(search(1)).rejects.toMatchObject({ code: "stale" });
});

test("backups made at schema 3 restore whole", async () => {
  await openDatabase("from_old_backup");
  expect(await restore(OLD_BACKUP)).toEqual({ datasets: 2, links: 1 });
  await expectStoredWork();
  expect((await listDatasets()).map(({ publishedAt }) => publishedAt)).toEqual(Array(2).fill("2027-01-01T02:18:10Z"));

  await openDatabase("from_old_history");
  expect(await restore(storedFile("schema-3-history.backup"))).toEqual({ datasets: 6, links: 5 });
  await purge(LATER());
  await expectLinkClosed(tokens.coverage);
  await turnLinksOn();
  await expectStoredHistory();
});

const rewrite = (path, change) => scratchFile(gzipSync(change(gunzipSync(readFileSync(path)).toString())));

test("two names on one version in an old backup become two datasets", async () => {
  const path = rewrite(OLD_BACKUP, (text) =>
    text.replace(/^.*/, (line) => {
      const title = JSON.parse(line);
      return JSON.stringify({ ...title, datasets: [...title.datasets, { ...title.datasets[1], name: "twin" }] });
    }),
  );
  await openDatabase("old_twins");
  await restore(path);
  expect(await searchIn("kept", { billboards: ["kept", "twin"] })).toMatchObject({ matched: 4 });
  await deleteDataset({ kind: "billboards", name: "kept" });
  await purge(LATER());
  expect(await searchIn("kept", { billboards: ["twin"] })).toMatchObject({ matched: 2 });
});

test("a file that is damaged, foreign or too new changes nothing", async () => {
  await openDatabase("to_damage", storedStatements("schema-3"));
  const path = await backUpToFile();
  await openDatabase("undamaged");
  for (const [file, message] of [
    [scratchFile(readFileSync(path).subarray(0, -20)), "damaged or cut short"],
    [rewrite(path, (text) => text.replace('{"end":true}\n', "")), "damaged or cut short"],
    [scratchFile("id,lat,lon"), "not a Nearboard backup"],
    [scratchFile(""), "not a Nearboard backup"],
    [scratchFile(gzipSync("null")), "not a Nearboard backup"],
    [rewrite(path, (text) => text.replace('["link"', '["session"')), "damaged"],
    [rewrite(path, (text) => text.replace('"table":"rejects"', '"table":"migrations"')), "does not know"],
    [rewrite(path, (text) => text.replace('"nearboardBackup":2', '"nearboardBackup":3')), "newer version"],
  ])
    await expect(restore(file)).rejects.toThrow(message);
  // This process renews its own job every half minute, in whichever database is open.
  const stored = sql`SELECT kind FROM records WHERE kind != 'job' UNION ALL SELECT id FROM places`;
  expect(await selectFresh(stored)).toEqual([]);
});

test("the places that links keep survive, from an earlier edit and an earlier import", async () => {
  await openDatabase("pinned", storedStatements("schema-3-history"));
  const stores = { kind: "places", name: "stores" };
  await removePoint({ ...stores, id: "S7" });
  await changePoint({ ...stores, id: "S1", point: { lat: 48.7 } });
  const question = requestFor("stores", { billboards: ["south"] });
  const token = (await createLink({ label: "Later", units: "km", shows: { question } })).path.split("/").at(-1);
  const shown = await openLink(token);
  await addPoint({ ...stores, point: pointSchema.parse({ id: "UNSEEN", lat: 48.8, lon: 2.3 }) });
  await importContent("places", "stores", "id,lat,lon\nnew,48.8,2.3\n");
  for (const { id } of await storedRows("places", "stores")) if (id !== "new") await removePoint({ ...stores, id });
  await purge(LATER());
  const path = await backUpToFile();
  expect(gunzipSync(readFileSync(path)).toString()).not.toMatch(/UNSEEN|MARKED/);

  await openDatabase("pinned_restored");
  await restore(path);
  await purge(LATER());
  await turnLinksOn();
  await expectLinkAsReleased("coverage");
  expect(await openLink(token)).toEqual(shown);
  expect(await searchIn("stores", { billboards: ["south"] })).toMatchObject({ places: 1 });
});

test.each(["old", "new"])(
  "a restore of the %s format that dies at any write shows nothing, and can be run again",
  async (format) => {
    await openDatabase(`to_interrupt_${format}`, storedStatements("schema-3"));
    const path = format === "old" ? OLD_BACKUP : await backUpToFile();
    await openDatabase(`interrupted_${format}`);
    let deaths = 0;
    for (; !(await killedAfter(deaths, () => restore(path))); deaths++) {
      expect([await listDatasets(), await listPlans(), await listLinks()]).toEqual([[], [], []]);
      await endJobs();
    }
    expect(deaths).toBeGreaterThan(7);
    await expectStoredWork();
    expect(await countRows()).toEqual([{ places: 2, bodies: 1 }]);
  },
);

/** As if their processes had died, and a sweep had followed. */
async function endJobs() {
  await commit((records, write) => {
    for (const [id] of records.entries("job")) write.remove("job", id);
  });
  await purge();
}

const countRows = () =>
  selectFresh(sql`SELECT (SELECT count() FROM places) AS places, (SELECT count() FROM plan_bodies) AS bodies`);

test("of restores at once, one succeeds and no row is doubled", async () => {
  await openDatabase("rivals");
  await listDatasets();
  const ended = await Promise.all([1, 2, 3].map(() => runCommand(["restore", OLD_BACKUP])));
  expect(ended.map(({ status }) => status).sort()).toEqual([0, 1, 1]);
  for (const { stderr } of ended.filter(({ status }) => status))
    expect(stderr).toContain("already has imported datasets");
  await expectStoredWork();
  await purge();
  expect(await countRows()).toEqual([{ places: 2, bodies: 1 }]);
});

/** A small stand-in for the demo, with a plan and a link. */
async function makeDemo(id) {
  await importWorld("demo", { billboards: [{ ...POINT, id }], places: [POINT] });
  await commit((records, write) => {
    for (const version of records.all("version"))
      write.put("version", version.version, { ...version, synthetic: true });
  });
  const { draft } = await draftPlan(planRequestSchema.parse({ ...requestFor("demo"), budget: 10 }));
  await createLink({ label: id, units: "km", shows: { question: requestFor("demo") } });
  return savePlan({ name: id, source: { draft } });
}

test("a backup's demo replaces the store's, whose plans and links stay", async () => {
  await openDatabase("demo_theirs");
  await makeDemo("theirs");
  const path = await backUpToFile();
  await openDatabase("demo_ours");
  await makeDemo("ours");
  const ended = await Promise.allSettled([restore(path), restore(path)]);
  expect(ended.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await purge(LATER());

  expect(await searchIn("demo")).toMatchObject({ billboards: [{ id: "theirs" }] });
  const ids = (await listDatasets()).map(({ id }) => id).sort();
  expect((await listPlans()).map(({ datasets }) => datasets.map(({ id }) => id).sort())).toEqual([ids, ids]);
  expect((await listLinks()).map(({ label, enabled, subject }) => [label, enabled, subject]).sort()).toEqual([
    ["ours", true, "demo"],
    ["theirs", false, "demo"],
  ]);
});

test("a restore beside the demo overwrites no plan or link of the store", async () => {
  await openDatabase("demo_kept");
  const plan = await makeDemo("ours");
  const path = await backUpToFile();
  await renamePlan({ id: plan.id, name: "later" });
  const [plans, links] = [await listPlans(), await listLinks()];
  expect(await restore(path)).toEqual({ datasets: 2, links: 0 });
  expect(await listPlans()).toEqual(plans);
  expect(await listLinks()).toMatchObject([{ id: links[0].id, enabled: true }]);
  await restore(OLD_BACKUP);
  expect((await listDatasets()).map(({ name }) => name).sort()).toEqual(["demo", "demo", "kept", "kept"]);
});
