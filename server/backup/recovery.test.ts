import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandJson, enginePid, isRunning, runCommand, startApp } from "@/test-support/command";
import { scratchFile, scratchFolder } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { seeded, toCsv } from "@/test-support/synthetic-points";
import { joinEngine } from "../clickhouse/engine/join-engine";
import { insertRows } from "../clickhouse/write";

const POINT = { id: "a", lat: 40.71, lon: -74.001, cost: 5 };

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
