import { hostname } from "node:os";
import { expect, test } from "vitest";
import { pointSchema } from "@/lib/point";
import { editPoint, makeLink, solveAndSave } from "@/test-support/changes";
import { importContent, importWorld, requestFor, searchIn } from "@/test-support/fixtures";
import { openDatabase } from "@/test-support/open-database";
import { withClient } from "../clickhouse/connect";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { execute, insertRows } from "../clickhouse/write";
import { isCatalogueUnused, listDatasets } from "../datasets/catalogue";
import { deleteDataset } from "../datasets/manage-dataset";
import { createScratchTable, listScratchTables } from "../datasets/scratch-table";
import { storedVersions } from "../datasets/stored-versions";
import { loadPlan } from "../plan/load-plan";
import { deletePlan } from "../plan/saved-plans";
import { appendEntry } from "./append-entry";
import { commit } from "./commit";
import { compactLog } from "./compact-log";
import { readRecords } from "./read-records";
import { purge, sweep } from "./sweep";

const AT = { lat: 40.75, lon: -73.98 };
const WORLD = { billboards: [{ id: "b", ...AT, cost: 5 }], places: [{ id: "p", ...AT }] };
const minutesOn = (minutes) => Date.now() + 60_000 * minutes;

/** Every value in every table. */
async function storedText() {
  const tables = await selectFresh(
    sql`SELECT name FROM system.tables WHERE database = currentDatabase() AND engine = 'MergeTree'`,
  );
  return JSON.stringify(
    await Promise.all(tables.map(({ name }) => selectFresh(sql`SELECT * FROM ${param("Identifier", name)}`))),
  );
}

test("a deleted plan's prices and links, and a deleted dataset's rows and edits, leave every table", async () => {
  await openDatabase("purged");
  await importWorld("stays", WORLD);
  await importContent("places", "Secret client", "id,lat,lon\nsecret-shop,40.75,-73.98\n");
  await editPoint({ kind: "places", name: "Secret client", point: pointSchema.parse({ id: "secret-edit", ...AT }) });
  const kept = await solveAndSave("Kept", { ...requestFor("stays"), budget: 9 });
  const plan = await solveAndSave("Secret plan", {
    ...requestFor("stays"),
    budget: 1e6,
    prices: [{ id: "b", price: 987654.25 }],
  });
  await makeLink({ plan }, "Secret link");
  await makeLink({ question: requestFor("stays", { places: "Secret client" }) }, "Secret coverage");
  const secrets = [
    "Secret client",
    "secret-shop",
    "secret-edit",
    "Secret plan",
    "987654.25",
    "Secret link",
    "Secret coverage",
  ];
  const left = async () => {
    const text = await storedText();
    return secrets.filter((secret) => text.includes(secret));
  };
  await purge(minutesOn(6));
  expect(await left()).toEqual(secrets);

  await deletePlan(plan);
  await deleteDataset({ kind: "places", name: "Secret client" });
  await purge(minutesOn(1));
  // The rows wait five minutes for searches under way.
  expect(await left()).toEqual(secrets.filter((secret) => secret !== "987654.25"));
  await purge(minutesOn(6));
  // The audit log names what was made and deleted, for a year.
  const named = ["Secret client", "secret-edit", "Secret plan", "Secret link", "Secret coverage"];
  expect(await left()).toEqual(named);
  const unlogged = await selectFresh(sql`SELECT value FROM records WHERE kind != 'activity'`);
  expect(JSON.stringify(unlogged)).not.toMatch(/secret/i);

  await purge(minutesOn(3000));
  expect((await readRecords()).all("draft")).toEqual([]);
  expect(await selectFresh(sql`SELECT count() AS bodies FROM plan_bodies`)).toEqual([{ bodies: 1 }]);
  expect((await loadPlan({ saved: kept.id })).plan.cost).toBe(5);

  await purge(minutesOn(364 * 1440));
  expect(await left()).toEqual(named);
  await purge(minutesOn(368 * 1440));
  expect(await left()).toEqual([]);
});

test("a job on another machine keeps its tables and rows while it beats, and loses them two minutes after", async () => {
  await openDatabase("jobs");
  const job = (host, pid, holds) => ({ host, pid, holds, expiresAt: minutesOn(2) });
  await commit((_, write) => {
    write.put("job", "aa", job("another-machine", 1, [7]));
    // As a restarted container finds its last run.
    write.put("job", "bb", job(hostname(), process.pid, [8]));
  });
  for (const name of ["scratch_aa_1", "scratch_bb_1"])
    await execute(sql`CREATE TABLE ${param("Identifier", name)} (x UInt8) ENGINE = Memory`);
  await insertRows("rejects", [{ version: 7 }, { version: 8 }]);
  const own = await createScratchTable(sql`x UInt8`);
  const left = async () =>
    new Set([...(await listScratchTables()).map(({ name }) => name), ...(await storedVersions())]);

  await sweep();
  expect(await left()).toEqual(new Set([own, "scratch_aa_1", 7]));
  await sweep(minutesOn(3));
  expect(await left()).toEqual(new Set([own]));
});

test("an import that a sweep has taken for dead publishes nothing", async () => {
  await openDatabase("fenced");
  await importWorld("kept", WORLD);
  let reaped;
  const onProgress = () => {
    reaped ??= commit((records, write) => {
      for (const [id] of records.entries("job")) write.remove("job", id);
    });
  };
  await expect(
    importContent("billboards", "kept", "id,lat,lon\nnew,40.75,-73.98\n", {}, { onProgress }),
  ).rejects.toThrow("cleared away");
  await reaped;
  expect((await searchIn("kept")).billboards).toMatchObject([{ id: "b" }]);
});

test("a process that slept while a deletion was compacted away still learns of it", async () => {
  await openDatabase("floor");
  await importWorld("gone", WORLD);
  const records = await readRecords();
  const { entry } = records;
  const ids = records.all("dataset").map(({ id }) => id);
  // As another process would write and compact, unseen by this one.
  const append = (number, changes) => withClient((client) => appendEntry(client, { number, writer: "other", changes }));
  await append(
    entry + 1,
    ids.map((id) => ({ kind: "dataset", id, value: null })),
  );
  await append(entry + 2, [{ kind: "floor", id: "", value: { entry: entry + 1 } }]);
  await execute(sql`ALTER TABLE records DELETE WHERE kind = 'dataset' SETTINGS mutations_sync = 1`);
  expect(records.all("dataset")).toHaveLength(2);
  expect((await readRecords()).all("dataset")).toEqual([]);
});

test("compaction leaves one row for each record, and a store that was emptied is no first run", async () => {
  const began = Date.now();
  await openDatabase("compacted");
  expect(await isCatalogueUnused()).toBe(true);
  await importWorld("brief", WORLD);
  for (const dataset of await listDatasets()) await deleteDataset(dataset);
  await sweep(minutesOn(6));
  const countRows = async () => (await selectFresh(sql`SELECT entry FROM records`)).length;
  const rows = await countRows();
  // A rival may still be reading them back.
  await compactLog(began, 0);
  expect(await countRows()).toBe(rows);
  await compactLog(minutesOn(1), 0);
  const kinds = await selectFresh(sql`SELECT kind FROM records WHERE kind != 'activity' ORDER BY kind`);
  expect(kinds.map(({ kind }) => kind)).toEqual(["floor", "job", "mark"]);
  expect(await isCatalogueUnused()).toBe(false);
});
