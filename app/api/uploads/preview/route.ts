import { previewRequestSchema } from "@/lib/import-preview";
import { jsonRoute } from "@/server/http/reply";
import { previewFile } from "@/server/ingest/preview-file";
import { withUpload } from "@/server/ingest/uploads";

export const POST = jsonRoute(previewRequestSchema, ({ upload, options }, signal) =>
  withUpload(upload, (file) => previewFile(file, options, signal)),
);
