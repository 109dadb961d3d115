// A backup is gzipped lines of JSON: a title, then for each table a heading and its rows as arrays, then an end mark.
// In format 2 the first table is the manifest: the lasting records, one a line, as `kind`, `id` and `value`.
// Format 1 lists its datasets in the title, and has the tables of schemas 3 and 4.

import type { OldPublication } from "../clickhouse/migrations/old-store/old-store";

export const FORMAT = 2;

export interface Title {
  nearboardBackup: number;
  /** How many migrations its tables had. */
  schema: number;
  datasets?: OldPublication[];
}

export interface Heading {
  table: string;
  columns: string[];
}

export const END_MARK = '{"end":true}';

/** Backups up to schema 5 have this table, which is passed over. */
export const DROPPED_TABLE = "billboard_cells";

export const MANIFEST: Heading = { table: "records", columns: ["kind", "id", "value"] };
export const BODIES: Heading = { table: "plan_bodies", columns: ["id", "body"] };
