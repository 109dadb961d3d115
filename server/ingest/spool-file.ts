import { randomUUID } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { mkdir, open, unlink } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "@/lib/refusal";
import { DISK_FULL } from "../clickhouse/plain-error";
import { dataFolder } from "../folders";
import type { InputFile } from "./input-file";
import { refuseLarger } from "./limits";

/** A file that has no name on disk, so it is gone however the process ends. */
export async function openNamelessFile(): Promise<FileHandle> {
  await mkdir(dataFolder(), { recursive: true });
  const path = join(/* turbopackIgnore: true */ dataFolder(), `spool-${randomUUID()}`);
  const handle = await open(path, "wx+", 0o600);
  await unlink(path);
  return handle;
}

/** Saves a stream as a nameless file. */
export async function spoolFile(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  what: string,
  limit: number,
): Promise<InputFile> {
  const handle = await openNamelessFile();
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      refuseLarger(what, size, limit);
      await handle.appendFile(chunk);
    }
    return { name, size, handle };
  } catch (error) {
    await handle.close();
    throw (error as NodeJS.ErrnoException).code === "ENOSPC" ? new Refusal(DISK_FULL, "unavailable") : error;
  }
}
