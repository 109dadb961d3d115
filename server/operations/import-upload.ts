import type { ImportOptions } from "@/lib/import-options";
import type { ImportEvent } from "@/lib/import-preview";
import { importFile } from "../ingest/import-file";
import { withUpload } from "../ingest/uploads";
import { describeFailure } from "./describe-failure";
import type { Call } from "./handler";

const PROGRESS_EVERY_MS = 200;

/** Imports an upload, with events for its progress and its end. A caller that leaves cancels it. */
export function importUpload(
  upload: string,
  options: ImportOptions,
  { signal, requestId }: Call,
): ReadableStream<ImportEvent> {
  let isRead = true;
  return new ReadableStream({
    async start(controller) {
      const send = (event: ImportEvent): void => void (isRead && controller.enqueue(event));
      let lastSent = 0;
      const onProgress = (progress: number, rows: number): void => {
        if (progress < 1 && Date.now() - lastSent < PROGRESS_EVERY_MS) return;
        lastSent = Date.now();
        send({ progress, rows });
      };
      try {
        const report = await withUpload(upload, (file) => importFile(file, options, { signal, onProgress, requestId }));
        send({ report: { ...report, rejections: report.rejections.slice(0, 20) } });
      } catch (error) {
        send({ obstacle: describeFailure(error, signal) });
      }
      if (isRead) controller.close();
    },
    cancel() {
      isRead = false;
    },
  });
}
