import { randomBytes, randomInt } from "node:crypto";
import { hostname } from "node:os";
import { Refusal } from "@/lib/refusal";
import { processWide } from "../process-wide";
import { commit, type Write } from "./commit";
import { type Records, readRecords } from "./read-records";
import type { JobRecord } from "./record-types";

const HEARTBEAT_MS = 30_000;
const EXPIRES_AFTER_MS = 4 * HEARTBEAT_MS;

const own = processWide<{ id: string; holds: Set<number>; heartbeat?: NodeJS.Timeout }>("job", () => ({
  id: "",
  holds: new Set(),
}));

/** A number for a version or a plan's body. */
export const randomNumber = (): number => randomInt(1, 2 ** 48);

/** A job that a sweep has ended is never revived, since what it held may be gone. The process starts another. */
function renewJob(added: number[] = []): Promise<string> {
  own.heartbeat ??= setInterval(() => renewJob().catch(() => undefined), HEARTBEAT_MS).unref();
  return commit((records, write) => {
    const job = records.get("job", own.id);
    if (!job) own.id = randomBytes(8).toString("hex");
    const holds = [...(job?.holds ?? []).filter((number) => own.holds.has(number)), ...added];
    write.put("job", own.id, { host: hostname(), pid: process.pid, holds, expiresAt: Date.now() + EXPIRES_AFTER_MS });
    return own.id;
  });
}

/** The id of this process's job, which starts when it is first needed. */
export async function currentJob(): Promise<string> {
  return (await readRecords(HEARTBEAT_MS)).get("job", own.id) ? own.id : renewJob();
}

/** Keeps the versions and plan bodies with these numbers from the sweep while `work` stores them. */
export async function holding<Result>(numbers: number[], work: () => Promise<Result>): Promise<Result> {
  for (const number of numbers) own.holds.add(number);
  try {
    await renewJob(numbers);
    return await work();
  } finally {
    // The next heartbeat takes them out of the record, if `handOver` has not.
    for (const number of numbers) own.holds.delete(number);
  }
}

/** Lets the sweep have what this process no longer holds, without waiting for the next heartbeat. */
export const releaseHolds = (): Promise<string> => renewJob();

/** For the commit that publishes what was held. A sweep ends a job before it drops anything, so one of the two loses. */
export function handOver(records: Records, write: Write, numbers: number[]): void {
  const job = records.get("job", own.id);
  if (!job || !numbers.every((number) => job.holds.includes(number)))
    throw new Refusal("The work stood still for so long that it was cleared away. Start it again.", "unavailable");
  write.put("job", own.id, { ...job, holds: job.holds.filter((number) => !numbers.includes(number)) });
}

/** On this machine the process itself can be asked, so there is no need to wait for its heartbeat to stop. */
export function isJobDead(id: string, { host, pid, expiresAt }: JobRecord, now: number): boolean {
  if (id === own.id) return false;
  // A restarted container has the name and the pid of its last run.
  return expiresAt < now || (host === hostname() && (pid === process.pid || !isRunning(pid)));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
