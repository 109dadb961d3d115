import { ReadableStream as WebStream } from "node:stream/web";
import { create as contentDisposition } from "content-disposition";
import type { z } from "zod";
import { validate } from "@/lib/validate";
import type { ExportFile } from "../export/export-file";
import { readAhead } from "./read-ahead";
import { reply } from "./reply";

/** A route handler that streams a file for a validated query string. */
export function downloadRoute<Schema extends z.ZodType>(
  schema: Schema,
  make: (input: z.output<Schema>, signal: AbortSignal) => Promise<ExportFile>,
): (request: Request) => Promise<Response> {
  return (request) =>
    reply(request, async () =>
      fileResponse(await make(validate(schema, Object.fromEntries(new URL(request.url).searchParams)), request.signal)),
    );
}

/** A failure part-way breaks the connection before its last chunk, so a browser reports a failed download, never a short file. */
export function fileResponse(file: ExportFile): Response {
  const body = WebStream.from(readAhead(file.chunks)) as ReadableStream;
  const disposition = contentDisposition(file.name.replace(/[/\\\p{Cc}]/gu, "-"));
  return new Response(body, {
    headers: { "content-type": file.type, "content-disposition": disposition, "cache-control": "no-store" },
  });
}
