import { spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { copyDataset, moveOften } from "@/test-support/bulk-data";
import { commandJson, enginePid, isRunning, runCommand, startApp, startCommand } from "@/test-support/command";
import { importContent, importWorld, scratchFile, scratchFolder, searchIn } from "@/test-support/fixtures";
import { killedAfter } from "@/test-support/kill-writes";
import { openDatabase } from "@/test-support/open-database";
import { startProxy } from "@/test-support/proxy";
import { seeded, toCsv } from "@/test-support/synthetic-points";
import { joinEngine } from "../clickhouse/engine/join-engine";
import { insertRows } from "../clickhouse/write";
import { listDatasets } from "../datasets/catalogue";
import { editPoint } from "../datasets/edit-point";
import { datasetCsv, rejectsCsv } from "../export/dataset-csv";
import { listLinks } from "../links/client-links";
import { listPlans, planOf } from "../plan/saved-plans";
import { backUp } from "./back-up";
import { restore } from "./restore";

// These files are synthetic, and never change: later migrations are held to them.
const STORED = readFileSync("test-support/stored/schema-3.sql", "utf8").split(";\n\n");

async function expectStoredWork() {
  expect((await listDatasets()).map(({ kind, rows, revision }) => `${kind} ${rows} ${revision}`).sort()).toEqual([
    "billboards 3 1",
    "places 2 0",
  ]);
  expect(await searchIn("kept", { brands: ["café"] })).toMatchObject({
    matched: 2,
    placesCovered: 1,
    currency: "EUR",
    cost: 1550.5,
    billboards: [{ id: "added" }, { id: "007" }],
  });
  expect(await text((await datasetCsv({ kind: "billboards", name: "kept" })).chunks)).toContain(
    "007,,48.8566,2.3522,1000,1250.5,,,,EUR,Live",
  );
  expect(await text((await rejectsCsv({ kind: "billboards", name: "kept" })).chunks)).toContain(
    "4,The latitude is blank,bad",
  );
  const [saved] = await listPlans();
  expect(await planOf({ saved: saved.id })).toMatchObject({
    name: "Spring",
    plan: { cost: 300, idleBans: [], idlePrices: [], billboards: [{ id: "added" }] },
  });
  expect(await listLinks()).toMatchObject([{ label: "For the café" }]);
}

test("data stored at schema 3 opens whole, and survives a backup and restore", async () => {
  await openDatabase("stored", STORED);
  await expectStoredWork();
  const [path, plans] = [`${scratchFolder()}/all.backup`, await listPlans()];
  const datasets = await listDatasets();
  await backUp(path);
  await expect(restore(path)).rejects.toThrow("already has imported datasets");

  await openDatabase("restored");
  await expect(restore(scratchFile(readFileSync(path).subarray(0, -20)))).rejects.toThrow("damaged or cut short");
  await expect(restore(scratchFile("id,lat,lon"))).rejects.toThrow("not a Nearboard backup");
  expect(await listDatasets()).toEqual([]);
  expect(await commandJson(["restore", path])).toEqual({ datasets: 2 });
  await expectStoredWork();
  expect(await listPlans()).toEqual(plans);
  expect(new Set(await listDatasets())).toEqual(new Set(datasets));
});

test("a backup made at schema 3 restores whole", async () => {
  await openDatabase("from_old_backup");
  await restore("test-support/stored/schema-3.backup");
  await expectStoredWork();
});

const POINT = { id: "a", lat: 40.71, lon: -74.001, cost: 5 };
const sorted = async () => (await listDatasets()).sort((a, b) => a.version - b.version);

async function expectRestored(name) {
  const [path, datasets] = [`${scratchFolder()}/${name}.backup`, await sorted()];
  await backUp(path);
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
  await killedAfter(9, () =>
    editPoint({ kind: "billboards", name: "a", version, point: pointSchema.parse({ ...POINT, id: "dead" }) }),
  );
  await moveOften("a", 5000, { ...POINT, id: "moved" });
  await copyDataset("billboards", "a", ["b", "c", "d"]);
  await expectRestored("limit");
  const { billboards } = await searchIn("a", { billboards: ["a", "b", "c", "d"] });
  expect(billboards.map(({ id }) => id)).toEqual(["moved", "moved", "moved", "moved"]);
});

test("a restore that dies part-way shows no dataset, and a second one gives everything once", async () => {
  await openDatabase("interrupted");
  const attempt = () => restore("test-support/stored/schema-3.backup");
  // Each attempt gets further, until only the last write is left.
  let deaths = 0;
  for (; !(await killedAfter(1 + 3 * deaths, attempt)); deaths++) expect(await listDatasets()).toEqual([]);
  expect(deaths).toBeGreaterThan(2);
  await expectStoredWork();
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

test("data from a newer version is refused and left alone", async () => {
  await openDatabase("newer");
  await insertRows("migrations", [{ number: 999 }]);
  expect(await runCommand(["backup", `${scratchFolder()}/x`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("newer version of Nearboard"),
  });
});

const ONE = "id,lat,lon\nold,40.71,-74.001\n";
const NEARBY = ["nearby", "places", "--in", "one", "--at", "40.71,-74", "--radius", "1km"];

test("a port file that names another folder's engine is passed over", async () => {
  const env = { NEARBOARD_DATA: scratchFolder() };
  await commandJson(["import", "places", scratchFile(ONE), "--name", "one"], env);
  writeFileSync(`${env.NEARBOARD_DATA}/engine/port`, (await joinEngine(process.env.NEARBOARD_DATA)).port);
  expect(await commandJson(NEARBY, env)).toMatchObject({ matched: 1 });
});

test("a full disk gets a plain message and loses nothing", async ({ skip }) => {
  const disk = scratchFolder();
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]).status !== 0)
    skip("this user cannot mount a small disk");
  try {
    const env = { NEARBOARD_DATA: disk };
    await commandJson(["import", "places", scratchFile(ONE), "--name", "one"], env);
    const { bavail, bsize } = statfsSync(disk);
    writeFileSync(`${disk}/filler`, Buffer.alloc(bavail * bsize - 3e6));
    const many = Array.from({ length: 100_000 }, (_, index) => `${index},${(index % 8000) / 101},${index / 997}`).join(
      "\n",
    );
    const failed = await runCommand(["import", "places", scratchFile(`id,lat,lon\n${many}`), "--name", "one"], env);
    expect([failed.status, failed.stderr.trim().split("\n").at(-1)]).toEqual([
      1,
      expect.stringContaining("disk that holds the data is full"),
    ]);
    rmSync(`${disk}/filler`);
    expect(await commandJson(NEARBY, env)).toMatchObject({ results: [{ id: "old" }] });
  } finally {
    spawnSync("umount", ["--lazy", disk]);
  }
});

test("on a disk with no byte free the app starts, backs up elsewhere, and deletes a dataset to make room", async ({
  skip,
}) => {
  const disk = scratchFolder();
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]).status !== 0)
    skip("this user cannot mount a small disk");
  const env = { NEARBOARD_DATA: disk };
  const free = () => statfsSync(disk).bavail * statfsSync(disk).bsize;
  const fill = () => appendFileSync(`${disk}/filler`, Buffer.alloc(free()));
  const whenStopped = (pid) => expect.poll(() => isRunning(pid)).toBe(false);
  let app;
  try {
    const random = seeded(1);
    const note = () => Array.from({ length: 4000 }, () => random().toString(36).slice(2)).join("");
    const bulky = scratchFile(toCsv(Array.from({ length: 1500 }, (_, id) => ({ ...POINT, id, note: note() }))));
    await commandJson(["import", "places", scratchFile(ONE), "--name", "one"], env);
    await commandJson(["import", "places", bulky, "--name", "bulky"], env);
    app = await startApp(env);
    const first = enginePid(disk);
    await app.stop();
    await whenStopped(first);

    fill();
    app = await startApp(env);
    expect(await commandJson(["backup", `${scratchFolder()}/x`], env)).toEqual({ datasets: 2 });
    fill();
    const deleted = await fetch(`${app.url}/api/v1/datasets?kind=places&name=bulky`, { method: "DELETE" });
    expect(await deleted.json()).toMatchObject({ datasets: [{ name: "one" }] });
    await expect.poll(free, { timeout: 60_000 }).toBeGreaterThan(25e6);
    expect(await commandJson(["import", "places", scratchFile(ONE), "--name", "two"], env)).toMatchObject({
      imported: 1,
    });
    expect(await commandJson(NEARBY, env)).toMatchObject({ results: [{ id: "old" }] });
  } finally {
    await app?.stop();
    spawnSync("umount", ["--lazy", disk]);
  }
});
