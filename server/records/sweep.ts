import { fillReserve } from "../clickhouse/engine/disk-reserve";
import { selectFresh } from "../clickhouse/select";
import { isEmbedded } from "../clickhouse/server-address";
import { param, sql } from "../clickhouse/sql";
import { deleteRows } from "../clickhouse/write";
import { dropTreePart, listTreeParts } from "../datasets/cell-tree/open-tree";
import { dropScratchTable, listScratchTables } from "../datasets/scratch-table";
import { dropVersion, storedVersions } from "../datasets/stored-versions";
import { dataFolder } from "../folders";
import { compactLog } from "./compact-log";
import { expireRecords } from "./expire-records";
import { releaseHolds } from "./jobs";
import { readRecords } from "./read-records";

const EVERY_MS = 60_000;

// What is stored is listed before the records are read. Each thing is held before it is stored, so none is missed.

/** Drops the rows of versions that nothing needs any more, and whatever a process that died has left. */
export async function sweep(now = Date.now()): Promise<void> {
  const [versions, tables, trees] = await Promise.all([storedVersions(), listScratchTables(), listTreeParts()]);
  const { numbers, jobs } = await expireRecords(now);
  for (const { name, job } of tables) if (!jobs.has(job)) await dropScratchTable(name);
  for (const part of trees) if (!numbers.has(part.version)) await dropTreePart(part);
  for (const version of versions) if (!numbers.has(version)) await dropVersion(version);
  if (isEmbedded()) fillReserve(dataFolder());
}

/** Sweeps at once unless the version was published or is in review. If that fails, a later sweep does it. */
export async function sweepUnused(version: number): Promise<void> {
  try {
    const records = await readRecords();
    const isHeld = records.all("import").some(({ held }) => held?.staged.publication.version === version);
    if (isHeld || records.get("version", version)) return;
    await releaseHolds();
    await sweep();
  } catch {}
}

/** A sweep that also rewrites the log and the plans without what was deleted. An import need not wait for that. */
export async function purge(now = Date.now()): Promise<void> {
  await sweep(now);
  const bodies = await selectFresh<{ id: number }>(sql`SELECT id FROM plan_bodies`);
  const { numbers } = await expireRecords(now);
  const unused = bodies.map(({ id }) => id).filter((id) => !numbers.has(id));
  if (unused.length > 0) await deleteRows("plan_bodies", sql`id IN ${param("Array(UInt64)", unused)}`);
  await compactLog(now);
}

/** Returns a function that stops it. */
export function sweepEveryMinute(): () => void {
  let [lastAt, isRunning] = [Date.now(), false];
  async function tick(): Promise<void> {
    // After the machine has slept, the other processes get a turn to renew their jobs.
    const hasSlept = Date.now() - lastAt > 1.25 * EVERY_MS;
    lastAt = Date.now();
    if (hasSlept || isRunning) return;
    isRunning = true;
    await purge().catch((error) => console.error(`Could not clear away deleted data: ${error}`));
    isRunning = false;
  }
  void tick();
  const timer = setInterval(tick, EVERY_MS);
  return () => clearInterval(timer);
}
