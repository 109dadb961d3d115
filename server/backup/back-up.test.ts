import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { runCommand, startCommand } from "@/test-support/command";
import { importContent, scratchFolder } from "@/test-support/fixtures";
import { killedAfter } from "@/test-support/kill-writes";
import { openDatabase } from "@/test-support/open-database";
import { startProxy } from "@/test-support/proxy";
import { storedStatements } from "@/test-support/stored/stored-work";
import { sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { addPoint, removePoint } from "../datasets/edit-point";
import { deleteDataset } from "../datasets/manage-dataset";
import { createLink, revokeLink } from "../links/client-links";
import { draftPlan } from "../plan/drafts";
import { deletePlan, listPlans, savePlan } from "../plan/saved-plans";
import { commit } from "../records/commit";
import { purge } from "../records/sweep";
import { backUp } from "./back-up";

const HISTORY = storedStatements("schema-3-history");

async function backUpAsText() {
  const path = `${scratchFolder()}/all.backup`;
  await backUp(path);
  return gunzipSync(readFileSync(path)).toString();
}

test("what was deleted before the upgrade is in no later backup", async () => {
  await openDatabase("marked_old", HISTORY);
  const backup = await backUpAsText();
  for (const mark of ["7654.32", "MARKED-DATASET", "MARKED-POINT", "MARKED-BOARD", "Revoked", "Dropped"]) {
    expect(HISTORY.join()).toContain(mark);
    expect(backup).not.toContain(mark);
  }
});

test("what is deleted is in no later backup, even before a sweep", async () => {
  await openDatabase("marked", storedStatements("schema-3"));
  const [{ request }] = await listPlans();
  const solve = async (price) => (await draftPlan({ ...request, budget: 9000, prices: [{ id: "007", price }] })).draft;
  const point = (id) => ({ kind: "places", name: "kept", point: pointSchema.parse({ id, lat: 1, lon: 1 }) });
  const plan = await savePlan({ name: "Marked", source: { draft: await solve(7654.32) } });
  await importContent("billboards", "marked", "id,lat,lon,cost\nMARKED-DATASET,1,1,5\n");
  await addPoint(point("MARKED-POINT"));
  const link = await createLink({ label: "Marked", units: "km", shows: { question: request } });
  const before = await backUpAsText();

  await solve(1234.56);
  await commit((_, write) => write.put("session", "MARKED-SESSION", { expiresAt: Date.now() + 1e6 }), "a request");
  expect(await killedAfter(2, () => addPoint(point("MARKED-FAILURE")))).toBeUndefined();
  await deletePlan(plan);
  await deleteDataset({ kind: "billboards", name: "marked" });
  await removePoint({ kind: "places", name: "kept", id: "MARKED-POINT" });
  const linked = await backUpAsText();
  for (const mark of ["7654.32", "MARKED-DATASET"])
    expect([before.includes(mark), linked.includes(mark)]).toEqual([true, false]);
  expect(linked).not.toMatch(/1234\.56|MARKED-SESSION|MARKED-FAILURE|"(job|draft|receipt)"/);
  // The link still shows the point.
  expect(linked).toContain("MARKED-POINT");
  await revokeLink(link);
  expect(await backUpAsText()).not.toMatch(/marked/i);
});

test.each([
  [
    "a dataset",
    "contenders",
    () => deleteDataset({ kind: "billboards", name: "south" }),
    '"south" was replaced or deleted',
  ],
  ["a plan", "plan_bodies", async () => deletePlan((await listPlans())[1]), 'The plan "Pilot" was deleted'],
])("%s that is swept during a backup fails it", async (what, table, remove, message) => {
  await openDatabase(`swept_${what.slice(2)}`, HISTORY);
  await listPlans();
  let removed;
  const proxy = await startProxy(async ({ text }) => {
    if (text.includes(table)) removed ??= remove().then(() => purge(Date.now() + 3_600_000));
    await removed;
    return {};
  });
  const folder = scratchFolder();
  expect(await runCommand(["backup", `${folder}/x`], { CLICKHOUSE_URL: proxy })).toMatchObject({
    status: 1,
    stderr: `${message} during the backup. Run it again.\n`,
  });
  expect(readdirSync(folder)).toEqual([]);
});

test("rows that ClickHouse has lost fail a backup", async () => {
  await openDatabase("lost_rows", HISTORY);
  await execute(sql`ALTER TABLE places DELETE WHERE id = 'S7' SETTINGS mutations_sync = 1`);
  await expect(backUpAsText()).rejects.toThrow('Some rows of "stores" are missing');
});

test("a backup to a path that cannot be written, and a restore from none, are refused plainly", async () => {
  const folder = scratchFolder();
  for (const [args, message] of [
    [["backup", `${folder}/none/x`], `Cannot write ${folder}/none/x: its folder does not exist.`],
    [["backup", folder], `Cannot write ${folder}: it is a folder.`],
    [["restore", `${folder}/x`], `Cannot open the file ${folder}/x: it does not exist.`],
    [["restore", folder], `${folder} is not a file.`],
  ])
    expect(await runCommand(args)).toMatchObject({ status: 1, stderr: `${message}\n` });
});

test.each(["SIGINT", "SIGKILL"])("a backup ended by %s leaves no file", async (signal) => {
  // The backup waits for good once it has begun its file.
  const stalled = await startProxy(({ text }) => (text.includes("system.columns") ? undefined : {}));
  const folder = scratchFolder();
  const { child, ended } = startCommand(["backup", `${folder}/x`], { CLICKHOUSE_URL: stalled });
  await expect.poll(() => readdirSync(folder)).toHaveLength(1);
  child.kill(signal);
  await ended;
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});

test("a line separator in a cell stays within its line of the backup", async () => {
  await openDatabase("separators");
  await importContent("places", "odd", "id,name,lat,lon\n1,a\u2028b,40.7,-74\n");
  const path = `${scratchFolder()}/odd.backup`;
  await backUp(path);
  expect(gunzipSync(readFileSync(path)).toString()).toContain(String.raw`"a\u2028b"`);
});
