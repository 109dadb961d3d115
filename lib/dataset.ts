import { z } from "zod";

export const DATASET_KINDS = ["billboards", "places"] as const;
export type DatasetKind = (typeof DATASET_KINDS)[number];

export const DEMO_NAME = "demo";
export const DEMO_BRAND = "Starblobs";

export const datasetNameSchema = z
  .string()
  .trim()
  .min(1, "A dataset needs a name.")
  .max(100, "A dataset's name has at most 100 characters.");

export const currencySchema = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^([A-Z]{3})?$/, "A currency is a three-letter code, such as USD.");

export const datasetRefSchema = z.object({
  kind: z.enum(DATASET_KINDS, "The kind must be billboards or places."),
  name: datasetNameSchema,
});
export type DatasetRef = z.infer<typeof datasetRefSchema>;

export const datasetChangeSchema = datasetRefSchema.extend({
  newName: datasetNameSchema.optional(),
  currency: currencySchema.optional(),
});
export type DatasetChange = z.infer<typeof datasetChangeSchema>;

export interface Dataset {
  kind: DatasetKind;
  name: string;
  /** Names one import's rows, which never change. */
  version: number;
  /** How many edits have been made since. */
  revision: number;
  rows: number;
  /** Rows of its file that were not imported. */
  rejected: number;
  synthetic: boolean;
  /** ISO 4217 code of the costs; empty when the file did not say. */
  currency: string;
  /** The file that it came from. */
  source: string;
  /** Headers of the columns kept beside the recognised ones, in the file's order. */
  extraColumns: string[];
  publishedAt: string;
}

/** "billboard" or "place". */
export const nounOf = ({ kind }: { kind: DatasetKind }): string => kind.slice(0, -1);
