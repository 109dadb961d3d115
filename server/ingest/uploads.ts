import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Refusal } from "@/lib/refusal";
import { truncate } from "@/lib/well-formed";
import { processWide } from "../process-wide";
import { unpackGzip } from "./formats/unpack-gzip";
import type { InputFile } from "./input-file";
import { MAX_FILE_BYTES, refuseLarger } from "./limits";
import type { ImportSource } from "./open-source";
import { spoolFile } from "./spool-file";

interface Upload {
  source: ImportSource;
  /** A reference count. The store holds one reference for as long as it lists the upload. */
  holders: number;
}

function release(upload: Upload): void {
  if (--upload.holders === 0 && "handle" in upload.source) void upload.source.handle.close();
}

/** Files that wait while their user checks the columns. */
const uploads = processWide(
  "uploads",
  () =>
    new LRUCache<string, Upload>({
      max: 50,
      ttl: 3_600_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: release,
    }),
);

export async function receiveFile(name: string, request: Request): Promise<InputFile> {
  refuseLarger("The file", Number(request.headers.get("content-length")), MAX_FILE_BYTES);
  if (request.headers.get("content-type")?.startsWith("multipart/"))
    throw new Refusal("Send the file itself as the body, and not in a form. With curl, use --upload-file.");
  if (!request.body) throw new Refusal("The file is empty.");
  return unpackGzip(
    await spoolFile(
      truncate(name, 200),
      request.body as unknown as AsyncIterable<Uint8Array>,
      "The file",
      MAX_FILE_BYTES,
    ),
  );
}

export function keepUpload(source: ImportSource): string {
  const id = randomUUID();
  uploads.set(id, { source, holders: 1 });
  return id;
}

export async function withUpload<Value>(id: string, work: (source: ImportSource) => Promise<Value>): Promise<Value> {
  const upload = uploads.get(id);
  if (!upload) throw new Refusal("The uploaded file has expired. Drop it again.", "not-found");
  upload.holders++;
  try {
    return await work(upload.source);
  } finally {
    release(upload);
  }
}

export function discardUpload(id: string): void {
  uploads.delete(id);
}
