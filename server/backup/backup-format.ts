import type { StoredDataset } from "../datasets/catalogue";

// A backup is gzipped lines of JSON: a manifest, then for each table a heading and its rows as arrays, then an end mark.

export interface Manifest {
  nearboardBackup: 1;
  /** How many migrations its tables had. */
  schema: number;
  datasets: StoredDataset[];
}

export interface Heading {
  table: string;
  columns: string[];
}

export const END_MARK = '{"end":true}';

/** Tables that belong to no dataset. */
export const SHARED_TABLES = ["plans", "links", "presentations"];
