import { datasetRefSchema } from "@/lib/dataset";
import { rejectsCsv } from "@/server/export/dataset-csv";
import { downloadRoute } from "@/server/http/download";

export const GET = downloadRoute(datasetRefSchema, rejectsCsv);
