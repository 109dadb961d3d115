import { FIRST_EDIT_ID } from "../datasets/select-rows";
import type { EditRecord, StoredRecord } from "../records/record-types";

/** A version as it can still be seen: as its dataset is now, and as links still show it. */
export class ShownVersion {
  readonly revisions = new Set<number>();
  private readonly edits = new Map<number, EditRecord>();
  /** The revision that hid each key. */
  private readonly removals = new Map<number, number>();

  constructor(edits: EditRecord[]) {
    for (const edit of edits) {
      this.edits.set(edit.id, edit);
      if (edit.removes !== null) this.removals.set(edit.removes, edit.revision);
    }
  }

  /** False for an edit that failed, or that came after all that is shown. */
  hasEdit(id: number): boolean {
    const edit = this.edits.get(id);
    return edit !== undefined && this.isShownBetween(edit.revision, Number.POSITIVE_INFINITY);
  }

  hasRow(key: number): boolean {
    const removedAt = this.removals.get(key);
    if (key < FIRST_EDIT_ID) return removedAt === undefined || this.isShownBetween(0, removedAt);
    const edit = this.edits.get(key);
    return edit?.adds === true && this.isShownBetween(edit.revision, removedAt ?? Number.POSITIVE_INFINITY);
  }

  countRows(importedRows: number): number {
    const hidden = [...this.removals.keys()].filter((key) => key < FIRST_EDIT_ID && !this.hasRow(key));
    return importedRows - hidden.length + [...this.edits.keys()].filter((key) => this.hasRow(key)).length;
  }

  private isShownBetween(first: number, end: number): boolean {
    return [...this.revisions].some((revision) => revision >= first && revision < end);
  }
}

/** By number. Any other version has been replaced or deleted. */
export function findShownVersions(records: StoredRecord[]): Map<number, ShownVersion> {
  const edits = new Map<number, EditRecord[]>();
  for (const { kind, value } of records) if (kind === "version") edits.set(value.version, []);
  for (const { kind, value } of records) if (kind === "edit") edits.get(value.version)?.push(value);

  const shown = new Map<number, ShownVersion>();
  const show = (version = 0, revision?: number): void => {
    const own = edits.get(version);
    if (!own) return;
    const found = shown.get(version) ?? new ShownVersion(own);
    found.revisions.add(revision ?? own.length);
    shown.set(version, found);
  };
  for (const { kind, value } of records) {
    if (kind === "dataset") show(value.version);
    if (kind === "link" && "places" in value.shows) show(...(value.shows.places?.split(".").map(Number) ?? []));
  }
  return shown;
}
