import type { Branding } from "@/lib/branding";
import type { LinkView, Listing } from "@/lib/client-link";
import type { Dataset } from "@/lib/dataset";
import type { OfferField } from "@/lib/fields";
import type { LatLon } from "@/lib/geo/bounds";
import type { ImportJob } from "@/lib/import-job";
import type { ReadOptions } from "@/lib/import-options";
import type { ImportReport, ReadingSummary } from "@/lib/import-report";
import type { Decision, News, Removed, Submission } from "@/lib/review";
import type { PlanDataset, PlanRef, SavedPlan } from "@/lib/saved-plan";
import type { Question } from "@/lib/search-request";
import type { Activity, ApiToken, Person, Stamp } from "@/lib/team";
import type { Versus } from "@/lib/versus";

// These are stored as JSON, so a change to one needs a migration. Times for the program are in ms since 1970.

export type DatasetRecord = Pick<Dataset, "id" | "kind" | "name" | "formerNames" | "version" | "columnNames" | "terms">;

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
    | "blankFields"
    | "coarseCoordinates"
    | "publishedAt"
    | "publishedBy"
    | "credit"
    | "overture"
    | "addresses"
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
  /** Absent for the demo and for older imports. */
  reading?: StoredReading | undefined;
  /** The highest number that this dataset had as an id before this version. */
  lastId?: number | undefined;
  /** Some ids were carried over or made up, so they are not the file's lines or its counter. */
  hasAssignedIds?: boolean | undefined;
  /** The header of an id column that proved to be a row counter. */
  counterColumn?: string | undefined;
  /** By the hash of an address, where a person put it. Each version takes over those of the one before. */
  placements?: Record<string, LatLon> | undefined;
  /** When it was replaced or deleted, and its dataset's name then. */
  retired?: { at: number; name: string };
}

export type Publication = Omit<VersionRecord, "datasetId" | "publishedAt" | "publishedBy" | "retired">;

/** What the user chose, with columns by name. */
export type Choices = Partial<Omit<ReadOptions, "kind" | "fresh" | "encoding" | "geocode">>;

/** How a file was read. */
export interface StoredReading extends Pick<ReadingSummary, "columns" | "reachPeriod" | "costPeriod" | "currency"> {
  headers: string[];
  /** By header, what a band or a second row added to it. */
  notes?: Record<string, string> | undefined;
  /** The line of the first row of data. */
  firstLine: number;
  choices: Choices;
}

/** An import's rows, stored and counted, which no search knows of. */
export interface Staged {
  publication: Publication;
  report: ImportReport;
  /** The id of the "reading" record that keeps its choices once it is published. */
  memoryKey?: string | undefined;
  /** The stored rows that it was made from, in place of a file. */
  remaps?: { datasetId: string; version: number; keepsIds: boolean } | undefined;
}

export interface ImportRecord extends ImportJob {
  /** The job of the process that reads it. */
  owner: string;
  /** The dataset that it would replace, which it follows through a rename. */
  datasetId?: string | undefined;
  /** In review: its rows, and the version that they were compared with. */
  held?: { staged: Omit<Staged, "report">; against: number } | undefined;
  expiresAt: number;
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
  /** What it changed in the row that it hides, which a backup leaves out. */
  changed?: string[] | undefined;
  /** Those that the added row states. */
  offerFields?: OfferField[] | undefined;
  /** Absent for older edits. */
  stamp?: Stamp | undefined;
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
  versus?: Versus | undefined;
}

export interface LinkRecord {
  /** The SHA-256 of its token, which is never stored. */
  id: string;
  label: string;
  createdAt: string;
  createdBy?: string | undefined;
  enabled: boolean;
  units: LinkView["units"];
  shows: { plan: PlanRef } | LinkedCoverage;
  /** When it stops working. It stays listed. */
  expires?: string | undefined;
  /** Absent where it shows only the headline and the map. */
  listing?: Listing | undefined;
}

/** What one link's client has said of one revision. It lasts as long as the plan. Billboards go by index in the plan. */
export interface ReviewRecord {
  link: Pick<LinkRecord, "id" | "label">;
  plan: PlanRef;
  decisions: Record<number, Decision>;
  /** Against the revision that the link showed before. */
  news: Record<number, News>;
  removed: Removed[];
  submission?: Submission | undefined;
}

/** A running process, which renews this to keep its scratch tables and what it has yet to publish. */
export interface JobRecord {
  host: string;
  pid: number;
  /** Versions and plan bodies. */
  holds: number[];
  expiresAt: number;
}

export type PersonRecord = Pick<Person, "email" | "name" | "role" | "signedInAt">;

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
  /** By `link.revision`. */
  review: ReviewRecord;
  /** There is one, "team". */
  branding: Branding;
  presentation: { query: string; expiresAt: number };
  /** By a hash of its cookie. One with no address is the shared password's. */
  session: { expiresAt: number; email?: string | undefined };
  /** By the SHA-256 of their address. */
  person: PersonRecord;
  /** By its SHA-256, since the token is never stored. */
  token: ApiToken;
  /** The audit log's line for its entry. None replaces another, and no process holds them in memory. */
  activity: Activity;
  job: JobRecord;
  import: ImportRecord;
  /** By a hash of the kind and the headers. */
  reading: Pick<StoredReading, "columns" | "notes" | "choices">;
  /** What a request did, so that a repeat of it does nothing more. */
  receipt: { result: unknown; expiresAt: number };
  /**
   * "emptied": the last dataset was deleted, which is not a first run. "example": the demo's brief was given.
   * "logged": stands in an entry that would have only its activity, so that every process sees its number.
   */
  mark: Record<string, never>;
  /** Deletions up to this entry may have left the log. */
  floor: { entry: number };
}

export type RecordKind = keyof RecordTypes;

/** A record's new value, or its deletion. */
export type Change = { [Kind in RecordKind]: { kind: Kind; id: string; value: RecordTypes[Kind] | null } }[RecordKind];

export type StoredRecord = { [Kind in RecordKind]: { kind: Kind; id: string; value: RecordTypes[Kind] } }[RecordKind];
