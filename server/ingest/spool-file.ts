import { randomUUID } from "node:crypto";
import { mkdir, open, unlink } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "@/lib/refusal";
import { dataFolder } from "../folders";
import type { InputFile } from "./input-file";
import { refuseLarger } from "./limits";

/** Saves a stream as a file that has no name on disk, so it is gone however the process ends. */
export async function spoolFile(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  what: string,
  limit: number,
): Promise<InputFile> {
  await mkdir(dataFolder(), { recursive: true });
  const path = join(/* turbopackIgnore: true */ dataFolder(), `spool-${randomUUID()}`);
  const handle = await open(path, "wx+", 0o600);
  await unlink(path);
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
    throw (error as NodeJS.ErrnoException).code === "ENOSPC"
      ? new Refusal("The disk that holds the data is full. Free some space and try again.", "unavailable")
      : error;
  }
}
