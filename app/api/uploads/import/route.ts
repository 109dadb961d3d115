import { importRequestSchema } from "@/lib/import-preview";
import { jsonRoute } from "@/server/http/reply";
import { importUpload } from "@/server/ingest/import-upload";

export const POST = jsonRoute(importRequestSchema, async ({ upload, options }, signal) =>
  importUpload(upload, options, signal),
);
