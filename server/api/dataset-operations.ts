import { z } from "zod";
import { datasetChangeSchema, datasetRefSchema, datasetSchema } from "@/lib/dataset";
import { importOptionsSchema, parseMappings } from "@/lib/import-options";
import { importReportSchema } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { validate } from "@/lib/validate";
import { listDatasets } from "../datasets/catalogue";
import { changeDataset, deleteDataset } from "../datasets/manage-dataset";
import { datasetCsv, rejectsCsv } from "../export/dataset-csv";
import { importFile } from "../ingest/import-file";
import { operation } from "./operation";

const listSchema = z.object({ datasets: z.array(datasetSchema).describe("Newest first.") });
const list = async (): Promise<z.infer<typeof listSchema>> => ({ datasets: await listDatasets() });
const GRID = { kind: "billboards", name: "grid" };

export const DATASET_OPERATIONS = {
  datasets: operation({
    method: "GET",
    path: "/datasets",
    summary: "List datasets",
    description: "Every dataset of billboards or places, with its name, size and columns.",
    takes: "query",
    input: z.object({}),
    output: listSchema,
    example: {},
    run: list,
  }),
  import: operation({
    method: "POST",
    path: "/import",
    summary: "Import a file",
    description:
      "Makes or replaces a dataset from the request's body, wholly or not at all. The body is the file itself: CSV, XLSX, GeoJSON or Parquet, gzipped or not.",
    takes: "file",
    input: importOptionsSchema.extend({
      map: z
        .array(z.string())
        .optional()
        .describe("FIELD=HEADER, to take a field from that column. Repeat it for several."),
      filename: z.string().default("upload").describe("Shown as the dataset's source."),
    }),
    output: importReportSchema,
    example: { ...GRID, currency: "USD" },
    async run({ map, filename, ...rest }, { signal, receiveFile }) {
      const options = validate(importOptionsSchema, { ...rest, map: parseMappings(map) });
      if (!receiveFile) throw new Refusal("The file is missing.");
      const file = await receiveFile(filename);
      return importFile(file, options, { signal }).finally(() => file.handle.close());
    },
  }),
  rows: operation({
    method: "GET",
    path: "/datasets/rows",
    summary: "Download a dataset",
    description: "All of its rows, with their edits and kept columns.",
    takes: "query",
    input: datasetRefSchema,
    output: "csv",
    example: GRID,
    run: (dataset, { signal }) => datasetCsv(dataset, signal),
  }),
  rejects: operation({
    method: "GET",
    path: "/datasets/rejects",
    summary: "Download rejected rows",
    description: "The rows that its import rejected, each with its line and reason.",
    takes: "query",
    input: datasetRefSchema,
    output: "csv",
    example: GRID,
    run: (dataset, { signal }) => rejectsCsv(dataset, signal),
  }),
  changeDataset: operation({
    method: "PATCH",
    path: "/datasets",
    summary: "Change a dataset",
    description: "Renames it or corrects its currency, and lists the datasets.",
    takes: "json",
    input: datasetChangeSchema,
    output: listSchema,
    example: { ...GRID, newName: "old grid" },
    run: (change) => changeDataset(change).then(list),
  }),
  deleteDataset: operation({
    method: "DELETE",
    path: "/datasets",
    summary: "Delete a dataset",
    description: "Deletes it for everyone, and lists those that are left. Saved plans keep their billboards.",
    takes: "query",
    input: datasetRefSchema,
    output: listSchema,
    example: { ...GRID, name: "old grid" },
    run: (dataset) => deleteDataset(dataset).then(list),
  }),
};
