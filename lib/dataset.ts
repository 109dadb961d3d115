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

export interface Dataset {
  kind: DatasetKind;
  name: string;
  /** Names one import's rows, which never change. */
  version: number;
  rows: number;
  synthetic: boolean;
  /** ISO 4217 code of the costs; empty when the file did not say. */
  currency: string;
  /** The file that it came from. */
  source: string;
  /** Headers of the columns kept beside the recognised ones, in the file's order. */
  extraColumns: string[];
  publishedAt: string;
}
