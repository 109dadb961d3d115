import { exportRequestSchema } from "@/lib/export";
import { exportReport } from "@/server/export/export-report";
import { downloadRoute } from "@/server/http/download";

export const GET = downloadRoute(exportRequestSchema, exportReport);
