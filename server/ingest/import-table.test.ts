import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { startCommand } from "@/test-support/command";
import { importContent, scratchFile, searchIn, storedRows } from "@/test-support/fixtures";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { datasetCsv, rejectsCsv } from "../export/dataset-csv";
import { sweep } from "../records/sweep";

const OLD = "id,lat,lon\nold,40.71,-74.001\n";
const MANY = 400_000;
const manyRows = (vendor) =>
  `id,lat,lon,vendor,note\n${`new,40.711,-74.002,${vendor},${"x".repeat(60)}\n`.repeat(MANY)}`;
const rowsOfVendor = async (vendor) =>
  (await selectFresh(sql`SELECT count() AS n FROM billboards WHERE vendor = ${param("String", vendor)}`))[0].n;

test("every row is kept or rejected by its own line, and the doubtful are counted", async () => {
  const file = [
    "Rate card",
    "",
    "id,lat,lon,cost,note",
    'a,40.7123,-74,TBD,"two\nlines"',
    "b,,-74,5,",
    ",,,,",
    "c,0,0,5,",
    "d,91,-74,5,",
    "a,40.71,-74,0,",
    "e,40.7123,-74,3,000,x",
    "Total,81.4,-148,15,",
  ];
  expect(await importContent("billboards", "report", file.join("\r\n"))).toMatchObject({
    imported: 2,
    rejected: 5,
    rejections: [6, 8, 9, 11, 12].map((line) => ({ line })),
    unknownCost: 2,
    repeatedIds: 1,
    coarseCoordinates: 1,
  });
  expect((await storedRows("billboards", "report"))[0]).toMatchObject({
    cost: null,
    extra: { cost: "TBD", note: "two\nlines" },
  });
  const rejects = await text((await rejectsCsv({ kind: "billboards", name: "report" })).chunks);
  expect(rejects.split("\r\n").slice(0, 2)).toEqual([
    expect.stringMatching(/Rejected line,Rejected because,id,lat,lon,cost,note$/),
    "6,The latitude is blank,b,,-74,5,",
  ]);
});

test("a download runs no formula, keeps negative numbers, and imports again unchanged", async () => {
  await importContent(
    "billboards",
    "out",
    "id,lat,lon,cost,Offset,__proto__\n=1+1,40.71,-74.001,€1.25,-3.5,@x\n007,1.5,2.5,,-x,\n",
  );
  const csv = await text((await datasetCsv({ kind: "billboards", name: "out" })).chunks);
  expect(csv).toContain(`"'=1+1",,40.71,-74.001,,1.25,,,,EUR,-3.5,"'@x"`);
  expect(await importContent("billboards", "back", csv)).toMatchObject({ currency: "EUR" });
  expect(await storedRows("billboards", "back")).toEqual(await storedRows("billboards", "out"));
});

test("a search during an import sees the old rows or the new, never a mix", async () => {
  await importContent("places", "swap", OLD);
  await importContent("billboards", "swap", OLD);
  let isDone = false;
  const importing = importContent("billboards", "swap", manyRows("swapped")).finally(() => {
    isDone = true;
  });
  const seen = new Set();
  while (!isDone) seen.add((await searchIn("swap", { limit: 0 })).matched);
  await importing;
  seen.add((await searchIn("swap", { limit: 0 })).matched);
  expect([...seen]).toEqual([1, MANY]);
});

test("a failed or cancelled import leaves the old dataset and no rows", async () => {
  await importContent("billboards", "kept", OLD);
  await expect(importContent("billboards", "kept", `${manyRows("failed")}"open,1,1\nx,1,1\n`)).rejects.toThrow(
    "never closed",
  );
  const cancel = new AbortController();
  const controls = { signal: cancel.signal, onProgress: (progress) => progress > 0.9 && cancel.abort() };
  await expect(importContent("billboards", "kept", manyRows("cancelled"), {}, controls)).rejects.toThrow("aborted");
  expect([await rowsOfVendor("failed"), await rowsOfVendor("cancelled")]).toEqual([0, 0]);
  expect(await storedRows("billboards", "kept")).toMatchObject([{ id: "old" }]);
});

test("after kill -9 the old dataset is whole, and the next sweep leaves no debris", async () => {
  await importContent("billboards", "survivor", OLD);
  const { child, ended } = startCommand([
    "import",
    "billboards",
    scratchFile(manyRows("killed")),
    "--name",
    "survivor",
  ]);
  await expect.poll(() => rowsOfVendor("killed"), { interval: 10 }).toBeGreaterThan(0);
  child.kill("SIGSTOP");
  try {
    await sweep();
    expect(await rowsOfVendor("killed"), "a living import keeps its rows").toBeGreaterThan(0);
  } finally {
    child.kill("SIGKILL");
  }
  await ended;
  expect(await storedRows("billboards", "survivor")).toMatchObject([{ id: "old" }]);
  await expect.poll(() => sweep().then(() => rowsOfVendor("killed"))).toBe(0);
  await expect.poll(() => readdirSync(process.env.NEARBOARD_DATA)).toEqual(["engine"]);
});
