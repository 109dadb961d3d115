import { datasetRefSchema } from "@/lib/dataset";
import { datasetCsv } from "@/server/export/dataset-csv";
import { downloadRoute } from "@/server/http/download";

export const GET = downloadRoute(datasetRefSchema, datasetCsv);
