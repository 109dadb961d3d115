import { spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { Refusal } from "@/lib/refusal";

export interface ExportFile {
  name: string;
  type: string;
  chunks: AsyncIterable<string | Uint8Array>;
  /** For a picture: it is shown rather than saved, and the browser alone may keep it this long. */
  cacheSeconds?: number;
}

const WRITE_FAULTS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EISDIR: "it is a folder",
  EACCES: "you may not write there",
  EPERM: "you may not write there",
  EROFS: "its disk is read-only",
  ENOSPC: "its disk is full",
  ENAMETOOLONG: "its name is too long",
};

/** Removes a file when its standard input ends, which is when its parent does, even by `kill -9`. */
const REMOVER = "process.stdin.resume().on('close', () => require('fs').rmSync(process.argv[1], { force: true }))";

/** Writes beside the path and then renames, so that a failure leaves neither a file that looks whole nor a draft with rates in it. */
export async function saveFile({ chunks }: Pick<ExportFile, "chunks">, path: string, mode = 0o666): Promise<void> {
  const draft = resolve(`${path}.${process.pid}.part`);
  const remover = spawn(process.execPath, ["-e", REMOVER, draft], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  try {
    await once(remover, "spawn");
    await pipeline(chunks, createWriteStream(draft, { flush: true, mode }));
    await rename(draft, path);
  } catch (error) {
    const fault = WRITE_FAULTS[(error as NodeJS.ErrnoException).code ?? ""];
    throw fault ? new Refusal(`Cannot write ${path}: ${fault}.`) : error;
  } finally {
    await rm(draft, { force: true }).catch(() => undefined);
    remover.kill();
  }
}
