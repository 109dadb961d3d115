// What schemas 3 and 4 stored, as their tables and backups give it. Times are ISO 8601 in UTC.

import type { DatasetKind } from "@/lib/dataset-kind";
import type { VersionRecord } from "../../../records/record-types";

/** A row of `catalogue`. A name's last row wins, and version 0 frees the name. */
export type OldPublication = Omit<VersionRecord, "datasetId" | "retired"> & { kind: DatasetKind; name: string };

export interface OldEdit {
  /** Text in a backup. */
  version: number | string;
  revision: number;
  id: number;
  adds: boolean;
  removes: number | null;
}

/** A row of `plans`, with the SHA-256 of its large column `plan`. `request` and `figures` are JSON. */
export interface OldSave {
  id: string;
  revision: number;
  save: string;
  saved_at: string;
  deleted: boolean;
  name: string;
  request: string;
  figures: string;
  planHash: string;
}

interface OldLink {
  id: string;
  created_at: string;
  revoked: boolean;
  label: string;
  view: string;
}

export interface OldStore {
  catalogue: OldPublication[];
  edits: OldEdit[];
  plans: OldSave[];
  links: OldLink[];
  presentations: { id: string; query: string }[];
}

/** Imported rows have keys below this. */
export const FIRST_EDIT_KEY = 2 ** 31;

export const toSeconds = (time: string): string => `${time.slice(0, 19)}Z`;

export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);
