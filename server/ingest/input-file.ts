import { createHash } from "node:crypto";
import { type FileHandle, open } from "node:fs/promises";
import { basename } from "node:path";
import { Refusal } from "@/lib/refusal";
import { MAX_FILE_BYTES, refuseLarger } from "./limits";

export interface InputFile {
  name: string;
  size: number;
  handle: FileHandle;
}

/** A file, or one inside a zip file. It can be read again from the start. */
export interface ByteSource {
  size: number;
  read(): AsyncGenerator<Buffer>;
}

export const CHUNK_BYTES = 2 ** 18;

export async function openInputFile(path: string, maxBytes = MAX_FILE_BYTES): Promise<InputFile> {
  const handle = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal(`Cannot open the file ${path}: ${error.code === "ENOENT" ? "it does not exist" : error.code}.`);
  });
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) throw new Refusal(`${path} is not a file.`);
    refuseLarger("The file", stats.size, maxBytes);
    return { name: basename(path), size: stats.size, handle };
  } catch (error) {
    await handle.close();
    throw error;
  }
}

export async function readBytes(
  { handle, size }: Pick<InputFile, "handle" | "size">,
  start: number,
  length: number,
): Promise<Buffer<ArrayBuffer>> {
  const bytes = Buffer.alloc(Math.max(0, Math.min(length, size - start)));
  await handle.read(bytes, 0, bytes.length, start);
  return bytes;
}

export async function* readChunks(file: InputFile, from = 0, end = file.size): AsyncGenerator<Buffer> {
  for (let start = from; start < end; start += CHUNK_BYTES)
    yield await readBytes(file, start, Math.min(CHUNK_BYTES, end - start));
}

export async function hashFile(file: InputFile): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of readChunks(file)) hash.update(chunk);
  return hash.digest("hex");
}
