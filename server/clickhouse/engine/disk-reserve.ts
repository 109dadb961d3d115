import { randomBytes } from "node:crypto";
import { appendFileSync, statfsSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";

// ClickHouse must write in order to start, and even to drop rows. A filler file reserves disk space for that.

const MB = 2 ** 20;
const RESERVE_BYTES = 32 * MB;
const WORKING_BYTES = 4 * MB;

const reservePath = (dataFolder: string): string => join(dataFolder, "engine", "reserve");
const reservedBytes = (dataFolder: string): number =>
  statSync(reservePath(dataFolder), { throwIfNoEntry: false })?.size ?? 0;

export function freeBytes(dataFolder: string): number {
  const { bavail, bsize } = statfsSync(dataFolder);
  return bavail * bsize;
}

/** Fills the reserve, if the disk has plenty of room. */
export function fillReserve(dataFolder: string): void {
  const lacking = RESERVE_BYTES - reservedBytes(dataFolder);
  // Random bytes, so that the file takes real space on a compressed disk too.
  if (lacking > 0 && freeBytes(dataFolder) > lacking + RESERVE_BYTES)
    appendFileSync(reservePath(dataFolder), randomBytes(lacking));
}

/** Gives up as much of the reserve as leaves a few megabytes free. The rest is kept for the next time. */
export function drawOnReserve(dataFolder: string): void {
  const [lacking, reserved] = [WORKING_BYTES - freeBytes(dataFolder), reservedBytes(dataFolder)];
  if (lacking > 0 && reserved > 0) truncateSync(reservePath(dataFolder), Math.max(0, reserved - lacking));
}
