import type { Records } from "../records/read-records";
import type { RecordKind, StoredRecord } from "../records/record-types";
import { findShownVersions } from "./shown-versions";

/** The rest belong to one running store. */
export const LASTING_KINDS: RecordKind[] = [
  "dataset",
  "version",
  "edit",
  "planRevision",
  "link",
  "review",
  "branding",
  "presentation",
  "person",
];

/** What a backup holds: nothing that has been deleted, though a sweep has yet to take it. */
export function listLastingRecords(records: Records): StoredRecord[] {
  const all = LASTING_KINDS.flatMap((kind) =>
    records.entries(kind).map(([id, value]) => ({ kind, id, value }) as StoredRecord),
  );
  const shown = findShownVersions(all);
  return all.flatMap((record): StoredRecord[] => {
    if (record.kind === "version") return shown.has(record.value.version) ? [record] : [];
    if (record.kind === "presentation") return record.value.expiresAt > Date.now() ? [record] : [];
    if (record.kind !== "edit") return [record];
    // `newId` only settles races between edits, and would name points that have been removed since.
    const { newId: _newId, ...value } = record.value;
    return shown.get(value.version)?.hasEdit(value.id) ? [{ ...record, value }] : [];
  });
}
