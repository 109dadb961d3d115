import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { commandJson, runCommand } from "@/test-support/command";
import { importContent, scratchFile, scratchFolder, searchIn } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { listDatasets } from "../datasets/catalogue";
import { insertRows } from "../db/write";
import { joinEngine } from "../engine/join-engine";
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
    plan: { cost: 300, billboards: [{ id: "added" }] },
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
