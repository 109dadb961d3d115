import { z } from "zod";
import { datasetChangeSchema, datasetRefSchema, datasetSchema } from "../dataset";
import { dependentsSchema } from "../dependents";
import { type ImportJob, importJobRefSchema } from "../import-job";
import { importOptionsSchema } from "../import-options";
import {
  type ImportPreview,
  importRequestSchema,
  previewRequestSchema,
  type UploadReceipt,
  uploadSchema,
} from "../import-preview";
import { importReportSchema } from "../import-report";
import { type Contract, screenRead, typed } from "./contract";

const listSchema = z.object({ datasets: z.array(datasetSchema).describe("Newest first.") });
export const GRID = { kind: "billboards", name: "grid" };

const importInputSchema = importOptionsSchema.extend({
  map: z
    .array(z.string())
    .optional()
    .describe("FIELD=HEADER, to take a field from that column. Repeat it for several."),
  dryRun: z.boolean().optional().describe("Only report what would change."),
});

export const DATASET_CONTRACTS = {
  datasets: {
    permission: "read",
    route: { method: "GET", path: "/v1/datasets", takes: "query" },
    input: z.object({}),
    output: listSchema,
    docs: {
      summary: "List datasets",
      description: "Every dataset of billboards or places, with its id, name, size and columns.",
      example: {},
    },
  },
  import: {
    permission: "write",
    route: { method: "POST", path: "/v1/import", takes: "file" },
    input: importInputSchema.extend({
      filename: z.string().default("upload").describe("Shown as the dataset's source."),
    }),
    output: importReportSchema,
    docs: {
      summary: "Import a file",
      description:
        "Makes or replaces a dataset from the request's body, wholly or not at all. The body is the file itself, in any format that the screen takes. A replacement carries hand edits forward, and reports what changed.",
      example: { ...GRID, currency: "USD" },
    },
  },
  remap: {
    permission: "write",
    route: { method: "POST", path: "/v1/datasets/remap", takes: "json" },
    input: importInputSchema.omit({ sheet: true, encoding: true }),
    output: importReportSchema,
    docs: {
      summary: "Map a dataset's columns again",
      description:
        "Reads its stored and rejected rows again, without the file. Whatever is not given stays as it was read, and hand edits are carried forward.",
      example: { ...GRID, costPeriod: "month", dryRun: true },
    },
  },
  rows: {
    permission: "read",
    route: { method: "GET", path: "/v1/datasets/rows", takes: "query" },
    input: datasetRefSchema,
    output: "csv",
    docs: {
      summary: "Download a dataset",
      description: "All of its rows, with their edits and kept columns.",
      example: GRID,
    },
  },
  rejects: {
    permission: "read",
    route: { method: "GET", path: "/v1/datasets/rejects", takes: "query" },
    input: datasetRefSchema,
    output: "csv",
    docs: {
      summary: "Download rejected rows",
      description: "The rows that its import rejected, each with its line and reason.",
      example: GRID,
    },
  },
  datasetDependents: {
    permission: "read",
    route: { method: "GET", path: "/v1/datasets/dependents", takes: "query" },
    input: datasetRefSchema,
    output: dependentsSchema,
    docs: {
      summary: "List what depends on a dataset",
      description: "The saved plans that were made from it, and the client links that its deletion would end.",
      example: GRID,
    },
  },
  changeDataset: {
    permission: "write",
    route: { method: "PATCH", path: "/v1/datasets", takes: "json" },
    input: datasetChangeSchema,
    output: listSchema,
    docs: {
      summary: "Change a dataset",
      description: "Renames it, corrects its currency or gives its columns common names, and lists the datasets.",
      example: { ...GRID, newName: "old grid" },
    },
  },
  deleteDataset: {
    permission: "write",
    route: { method: "DELETE", path: "/v1/datasets", takes: "query" },
    input: datasetRefSchema,
    output: listSchema,
    docs: {
      summary: "Delete a dataset",
      description:
        "Deletes it for everyone, with the coverage links that show it, and lists the datasets that are left. Saved plans and their links stay whole.",
      example: { ...GRID, name: "old grid" },
    },
  },
  upload: {
    permission: "write",
    route: { method: "POST", path: "/uploads", takes: "file" },
    input: z.object({ name: z.string() }),
    output: typed<UploadReceipt>(),
  },
  previewUpload: screenRead("/uploads/preview", previewRequestSchema, typed<ImportPreview>()),
  /** Offers a stored dataset as an upload, so that its columns can be mapped again. */
  reopenDataset: {
    permission: "write",
    route: { method: "POST", path: "/uploads/reopen", takes: "json" },
    input: datasetRefSchema,
    output: typed<UploadReceipt>(),
  },
  startImport: {
    permission: "write",
    route: { method: "POST", path: "/imports", takes: "json" },
    input: importRequestSchema,
    output: typed<ImportJob>(),
  },
  /** Newest first. */
  imports: screenRead("/imports/list", z.object({}), typed<{ jobs: ImportJob[] }>()),
  /** Answers once it is published, or with "review" again if the dataset has been replaced or an edit would now be lost. */
  confirmImport: {
    permission: "write",
    route: { method: "POST", path: "/imports/confirm", takes: "json" },
    input: importJobRefSchema,
    output: typed<ImportJob>(),
  },
  /** Cancels one that is under way or in review, and takes one that has ended off the list. */
  cancelImport: {
    permission: "write",
    route: { method: "POST", path: "/imports/cancel", takes: "json" },
    /** With `keepIfEnded`, one that ended just before it was cancelled stays listed, so that its user learns of it. */
    input: importJobRefSchema.extend({ keepIfEnded: z.boolean().optional() }),
    output: z.object({}),
  },
  discardUpload: {
    permission: "write",
    route: { method: "DELETE", path: "/uploads", takes: "query" },
    input: uploadSchema,
    output: z.object({}),
  },
} satisfies Record<string, Contract>;
