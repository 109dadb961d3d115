import type { ImportOptions } from "@/lib/import-options";
import type { ImportEvent } from "@/lib/import-preview";
import { failureOf } from "../http/reply";
import { importFile } from "./import-file";
import { withUpload } from "./uploads";

const PROGRESS_EVERY_MS = 200;

/** Imports an upload, replying with a line of JSON for each event. A caller that leaves cancels it. */
export function importUpload(upload: string, options: ImportOptions, signal: AbortSignal): Response {
  const events = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send = (event: ImportEvent): void =>
        void (signal.aborted || controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`)));
      let lastSent = 0;
      const onProgress = (progress: number, rows: number): void => {
        if (progress < 1 && Date.now() - lastSent < PROGRESS_EVERY_MS) return;
        lastSent = Date.now();
        send({ progress, rows });
      };
      try {
        const report = await withUpload(upload, (file) => importFile(file, options, { signal, onProgress }));
        send({ report: { ...report, rejections: report.rejections.slice(0, 20) } });
      } catch (error) {
        send({ obstacle: failureOf(error, signal) });
      }
      if (!signal.aborted) controller.close();
    },
  });
  // `no-transform` stops compression from holding the lines back.
  return new Response(events, {
    headers: { "content-type": "application/x-ndjson", "cache-control": "no-store, no-transform" },
  });
}
