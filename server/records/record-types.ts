import type { LinkView } from "@/lib/client-link";
import type { Dataset } from "@/lib/dataset";
import type { OfferField } from "@/lib/fields";
import type { PlanDataset, PlanRef, SavedPlan } from "@/lib/plan";
import type { Question } from "@/lib/search-request";

// These are stored as JSON, so a change to one needs a migration. Times for the program are in ms since 1970.

export type DatasetRecord = Pick<Dataset, "id" | "kind" | "name" | "formerNames" | "version" | "columnNames">;

/** One import's rows. */
export interface VersionRecord
  extends Pick<
    Dataset,
    | "kind"
    | "version"
    | "rejected"
    | "synthetic"
    | "currency"
    | "source"
    | "extraColumns"
    | "fieldHeaders"
    | "columnTypes"
    | "coarseCoordinates"
    | "publishedAt"
  > {
  datasetId: string;
  importedRows: number;
  /** Those that some row states. */
  offerFields?: OfferField[] | undefined;
  /** The least and the most, or nothing where no billboard states the value. */
  reachRange: number[];
  costRange: number[];
  /** The keys of rows at those ends. */
  rangeKeys?: number[] | undefined;
  /** By field, what the import multiplied the file's numbers by: 4 for a weekly rate. Absent is 1. */
  factors?: Record<string, number> | undefined;
  /** Headers with nothing under them. */
  blankColumns?: string[] | undefined;
  /** When it was replaced or deleted, and its dataset's name then. */
  retired?: { at: number; name: string };
}

export interface EditRecord {
  version: number;
  /** Counts a version's edits from 1. */
  revision: number;
  /** Also the key of the row that it adds. */
  id: number;
  adds: boolean;
  /** The key of the row that it hides. */
  removes: number | null;
  /** The id of the point that it adds, if that is new to the dataset. */
  newId?: string | undefined;
  /** Those that the added row states. */
  offerFields?: OfferField[] | undefined;
}

/** Its request names datasets as `datasets` does. `body` names its row in `plan_bodies`. */
export type PlanRevisionRecord = SavedPlan & { body: number };

export interface DraftRecord {
  body: number;
  /** A hash of the request and of the rows that it was solved on. */
  key: string;
  datasets: PlanDataset[];
  expiresAt: number;
}

/** A question that names its datasets by id, and the `version.revision` of the places that it shows, unless they are lost. */
export interface LinkedCoverage {
  question: Omit<Question, "snapshot">;
  places: string | undefined;
}

export interface LinkRecord {
  /** The SHA-256 of its token, which is never stored. */
  id: string;
  label: string;
  createdAt: string;
  enabled: boolean;
  units: LinkView["units"];
  shows: { plan: PlanRef } | LinkedCoverage;
}

/** A running process, which renews this to keep its scratch tables and what it has yet to publish. */
export interface JobRecord {
  host: string;
  pid: number;
  /** Versions and plan bodies. */
  holds: number[];
  expiresAt: number;
}

/** Each kind of record. A sweep removes any whose `expiresAt` has passed. */
export interface RecordTypes {
  dataset: DatasetRecord;
  /** By its number. */
  version: VersionRecord;
  /** By `version.revision`. */
  edit: EditRecord;
  /** By `id.revision`. */
  planRevision: PlanRevisionRecord;
  /** By its body's number. */
  draft: DraftRecord;
  link: LinkRecord;
  presentation: { query: string; expiresAt: number };
  session: { expiresAt: number };
  job: JobRecord;
  /** What a request did, so that a repeat of it does nothing more. */
  receipt: { result: unknown; expiresAt: number };
  /** "emptied": the last dataset was deleted, which is not a first run. */
  mark: Record<string, never>;
  /** Deletions up to this entry may have left the log. */
  floor: { entry: number };
}

export type RecordKind = keyof RecordTypes;

/** A record's new value, or its deletion. */
export type Change = { [Kind in RecordKind]: { kind: Kind; id: string; value: RecordTypes[Kind] | null } }[RecordKind];

export type StoredRecord = { [Kind in RecordKind]: { kind: Kind; id: string; value: RecordTypes[Kind] } }[RecordKind];
