import { hostname } from "node:os";
import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/availability";
import { importContent, storedRows } from "@/test-support/fixtures";
import { run, uploadContent } from "@/test-support/imports";
import { listLastingRecords } from "../../backup/lasting-records";
import { storedVersions } from "../../datasets/stored-versions";
import { commit } from "../../records/commit";
import { viewImport } from "../../records/import-records";
import { readRecords } from "../../records/read-records";
import { sweep } from "../../records/sweep";
import { takeTurn } from "../take-turn";

const kind = "billboards";
const grid = (cost) => `id,lat,lon,cost\nA,40.711,-74.001,${cost}\nB,40.712,-74.002,200\n`;
const costs = async (name) => (await storedRows(kind, name)).map(({ id, cost }) => `${id} ${cost}`).sort();
const find = async (id) => (await run("imports", {})).jobs.find((job) => job.id === id);
const start = async (name, content) =>
  run("startImport", { upload: await uploadContent(content), options: { kind, name } });

async function settled({ id }) {
  await expect.poll(async () => (await find(id)).state, { timeout: 60_000 }).not.toMatch(/waiting|running/);
  return find(id);
}

async function inReview(name) {
  await importContent(kind, name, grid(100));
  const job = await settled(await start(name, grid(150)));
  expect(job).toMatchObject({ state: "review", report: { changes: { new: 0, gone: 0, repriced: 1, moved: 0 } } });
  return { id: job.id };
}

/** Takes both turns until the returned function is called. */
function blockImports() {
  let release;
  const blocked = new Promise((resolve) => {
    release = resolve;
  });
  for (const _ of [1, 2]) void takeTurn(undefined, () => blocked);
  return release;
}

test("a job waits its turn, outlasts its upload, and is started once by a repeated request", async () => {
  const release = blockImports();
  const input = { upload: await uploadContent(grid(100)), options: { kind, name: "job new" } };
  const send = () => run("startImport", input, { idempotencyKey: "job new" });
  const job = await send();
  expect((await send()).id).toBe(job.id);
  await run("discardUpload", { upload: input.upload });
  expect(await send()).toMatchObject({ id: job.id, state: "waiting" });
  const cancelled = await start("job cancelled", grid(1));
  await run("cancelImport", { id: cancelled.id });
  release();
  expect(await settled(job)).toMatchObject({ state: "done", progress: 1, rows: 2, report: { imported: 2 } });
  expect(await costs("job new")).toEqual(["A 100", "B 200"]);
  expect((await find(cancelled.id)).state).toBe("cancelled");
  await expect(costs("job cancelled")).rejects.toThrow("No dataset");
  await run("cancelImport", { id: job.id, keepIfEnded: true });
  expect((await find(job.id)).state).toBe("done");
  await run("cancelImport", { id: job.id });
  expect(await find(job.id)).toBeUndefined();
});

test("a bad file fails with its reason", async () => {
  const { state, failure } = await settled(await start("job bad", "name,city\nMain St,Leeds"));
  expect([state, failure.message]).toEqual(["failed", expect.stringContaining("no coordinates")]);
});

test("a job whose process has died shows as failed, and expires", async () => {
  const { id } = await settled(await start("job killed", "name,city\nMain St,Leeds"));
  await commit((records, write) => {
    write.put("job", "dead", { host: hostname(), pid: 2 ** 22 + 1, holds: [], expiresAt: Date.now() + DAY_MS });
    write.put("import", id, { ...records.get("import", id), state: "running", owner: "dead", failure: undefined });
  });
  expect(await find(id)).toMatchObject({
    state: "failed",
    failure: { message: expect.stringMatching(/Nothing has changed/) },
  });
  await sweep();
  const records = await readRecords();
  expect(records.get("import", id).state).toBe("failed");
  expect(viewImport(records, records.get("import", id), Date.now() + 2 * DAY_MS)).toBeUndefined();
  expect(listLastingRecords(records).filter((record) => record.kind === "import")).toEqual([]);
});

test("rows in review outlast a sweep and follow a rename and an edit, and two confirmations publish once", async () => {
  const job = await inReview("job renamed");
  await sweep();
  await run("changeDataset", { kind, name: "job renamed", newName: "job moved" });
  await importContent(kind, "job renamed", grid(7));
  expect(await costs("job moved")).toEqual(["A 100", "B 200"]);
  await run("changePoint", { kind, name: "job moved", id: "B", point: { cost: 180 } });
  const answers = await Promise.all([run("confirmImport", job), run("confirmImport", job)]);
  expect(answers).toMatchObject(Array(2).fill({ state: "done", name: "job moved" }));
  expect([await costs("job moved"), await costs("job renamed")]).toEqual([
    ["A 150", "B 180"],
    ["A 7", "B 200"],
  ]);
});

test("a cancelled review drops its rows", async () => {
  const job = await inReview("job dropped");
  const { version } = (await readRecords()).get("import", job.id).held.staged.publication;
  await run("cancelImport", job);
  expect(await storedVersions()).not.toContain(version);
  await expect(run("confirmImport", job)).rejects.toThrow("cancelled");
  expect(await costs("job dropped")).toEqual(["A 100", "B 200"]);
});

test("a confirmation asks again after a replacement, and makes the dataset anew after a deletion", async () => {
  const job = await inReview("job raced");
  await importContent(kind, "job raced", `${grid(100)}C,40.713,-74.003,5`);
  expect(await run("confirmImport", job)).toMatchObject({ state: "review", report: { changes: { gone: 1 } } });
  expect(await costs("job raced")).toHaveLength(3);
  await run("deleteDataset", { kind, name: "job raced" });
  expect((await run("confirmImport", job)).state).toBe("done");
  expect(await costs("job raced")).toEqual(["A 150", "B 200"]);
});

test("of two jobs for a new name one publishes and one asks, and asks again if an edit would now be lost", async () => {
  const name = "job twice";
  const started = await Promise.all(["A", "B"].map((id) => start(name, `id,lat,lon,cost\n${id},40.711,-74.001,1`)));
  const jobs = await Promise.all(started.map(settled));
  expect(jobs.map(({ state }) => state).sort()).toEqual(["done", "review"]);
  const [{ id }] = await storedRows(kind, name);
  await run("changePoint", { kind, name, id, point: { cost: 2 } });
  const job = { id: jobs.find(({ state }) => state === "review").id };
  expect(await run("confirmImport", job)).toMatchObject({
    state: "review",
    report: { changes: { editsLost: [{ id }] } },
  });
  expect((await run("confirmImport", job)).state).toBe("done");
});
