import { EventEmitter, once } from "node:events";
import type { FileHandle } from "node:fs/promises";
import { CHUNK_BYTES, readBytes } from "../ingest/input-file";
import { openNamelessFile } from "../ingest/spool-file";

/**
 * The same bytes, taken from their source at its own pace and kept on disk until they are wanted. ClickHouse drops
 * a reader that stalls for 30 s, and only its administrator can change that. With no room on disk they pass straight on.
 */
export async function* readAhead(chunks: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  const source = chunks[Symbol.asyncIterator]();
  const take = async (): Promise<Uint8Array | undefined> => {
    const { done, value } = await source.next();
    return done ? undefined : typeof value === "string" ? Buffer.from(value) : value;
  };
  const handle = await openNamelessFile().catch(() => undefined);
  const progress = new EventEmitter();
  let [size, isStoring] = [0, true];

  /** Returns the first chunk that it could not store. */
  async function store(file: FileHandle | undefined): Promise<Uint8Array | undefined> {
    for (let chunk = await take(); chunk; chunk = await take()) {
      if (!file || !isStoring) return chunk;
      try {
        await file.appendFile(chunk);
      } catch {
        return chunk;
      }
      size += chunk.length;
      progress.emit("change");
    }
    return undefined;
  }
  const unstored = store(handle);
  const stopped = unstored
    .catch(() => undefined)
    .then(() => {
      isStoring = false;
      progress.emit("change");
    });

  try {
    for (let sent = 0; handle && (isStoring || sent < size); ) {
      if (sent === size) await once(progress, "change");
      const bytes = await readBytes({ handle, size }, sent, CHUNK_BYTES);
      sent += bytes.length;
      if (bytes.length > 0) yield bytes;
    }
    for (let chunk = await unstored; chunk; chunk = await take()) yield chunk;
  } finally {
    isStoring = false;
    await stopped;
    await Promise.all([handle?.close(), source.return?.()]);
  }
}
