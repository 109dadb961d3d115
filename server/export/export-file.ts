import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";

export interface ExportFile {
  name: string;
  type: string;
  chunks: AsyncIterable<string | Uint8Array>;
}

/** Writes beside the path and then renames, so that a failure never leaves a file that looks whole. */
export async function saveFile({ chunks }: Pick<ExportFile, "chunks">, path: string, mode = 0o666): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await pipeline(chunks, createWriteStream(draft, { flush: true, mode }));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
