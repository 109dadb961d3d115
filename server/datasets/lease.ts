import { randomInt } from "node:crypto";
import { hostname } from "node:os";
import { selectFresh } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { execute, insertRows } from "../clickhouse/write";

/** Records numbers as this process's, so that a sweep spares what is stored under them while the process lives. */
export function takeLeases(ids: number[]): Promise<void> {
  return insertRows(
    "leases",
    ids.map((id) => ({ id, host: hostname(), pid: process.pid })),
  );
}

/** Leases a new number. */
export async function takeLease(): Promise<number> {
  const id = randomInt(1, 2 ** 48);
  await takeLeases([id]);
  return id;
}

/** Leases of living processes, less those that the catalogue has taken over. One from another machine is given a day. */
export async function livingLeases(): Promise<number[]> {
  const leases = await selectFresh<{ id: number; host: string; pid: number }>(sql`
    SELECT id, host, pid FROM leases WHERE taken_at > now() - INTERVAL 1 DAY AND id NOT IN (SELECT version FROM catalogue)`);
  return leases.filter(({ host, pid }) => host !== hostname() || isRunning(pid)).map(({ id }) => id);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

export const scratchName = (lease: number): string => `scratch_${lease}`;

/** A table, by default in ClickHouse's memory, that a sweep drops if its maker does not. */
export async function createScratchTable(columns: Sql, engine = sql`Memory`): Promise<string> {
  const name = scratchName(await takeLease());
  await execute(sql`CREATE TABLE ${param("Identifier", name)} (${columns}) ENGINE = ${engine}`);
  return name;
}

export async function dropScratchTable(name: string): Promise<void> {
  await execute(sql`DROP TABLE IF EXISTS ${param("Identifier", name)} SYNC`);
}

export function dropScratchTableLater(name: Promise<string>, delayMs: number): void {
  setTimeout(() => name.then(dropScratchTable).catch(() => undefined), delayMs).unref();
}
