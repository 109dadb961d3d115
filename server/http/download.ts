import { ReadableStream as WebStream } from "node:stream/web";
import { create as contentDisposition } from "content-disposition";
import type { ExportFile } from "../export/export-file";
import { readAhead } from "./read-ahead";

/** A failure part-way breaks the connection before its last chunk, so a browser reports a failed download, never a short file. */
export function fileResponse(file: ExportFile): Response {
  const body = WebStream.from(readAhead(file.chunks)) as ReadableStream;
  if (file.cacheSeconds)
    return new Response(body, {
      headers: { "content-type": file.type, "cache-control": `private, max-age=${file.cacheSeconds}` },
    });
  const disposition = contentDisposition(file.name.replace(/[/\\\p{Cc}]/gu, "-"));
  return new Response(body, {
    headers: { "content-type": file.type, "content-disposition": disposition, "cache-control": "no-store" },
  });
}
