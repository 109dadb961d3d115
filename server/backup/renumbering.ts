import { randomNumber } from "../records/jobs";
import type { StoredRecord } from "../records/record-types";
import { findShownVersions, type ShownVersion } from "./shown-versions";

/**
 * New numbers for a backup's versions and plan bodies. No two restores then write under one number, whether they run
 * at once or one was killed, and no snapshot from before can name a revision whose rows the backup left out.
 */
export class Renumbering {
  readonly versions = new Map<number, number>();
  readonly bodies = new Map<number, number>();
  private readonly shown: Map<number, ShownVersion>;

  constructor(records: StoredRecord[]) {
    this.shown = findShownVersions(records);
    for (const { kind, value } of records) {
      if (kind === "version") this.versions.set(value.version, randomNumber());
      if (kind === "planRevision") this.bodies.set(value.body, randomNumber());
    }
  }

  get numbers(): number[] {
    return [...this.versions.values(), ...this.bodies.values()];
  }

  mapSnapshot<Solved extends { snapshot: string[] }>(solved: Solved): Solved {
    return { ...solved, snapshot: solved.snapshot.map((entry) => this.mapSnapshotEntry(entry)) };
  }

  mapRecord(record: StoredRecord): StoredRecord {
    const { kind, id, value } = record;
    switch (kind) {
      case "dataset":
        return { kind, id, value: this.mapVersion(value) };
      case "version":
        return { kind, id: String(this.mapVersion(value).version), value: this.mapVersion(value) };
      case "edit":
        return { kind, id: `${this.mapVersion(value).version}.${value.revision}`, value: this.mapVersion(value) };
      case "planRevision": {
        const body = this.bodies.get(value.body) as number;
        return { kind, id, value: { ...value, body, figures: this.mapSnapshot(value.figures) } };
      }
      case "link": {
        const { shows } = value;
        if ("plan" in shows || !shows.places) return record;
        return { kind, id, value: { ...value, shows: { ...shows, places: this.mapSnapshotEntry(shows.places) } } };
      }
      default:
        return record;
    }
  }

  private mapVersion<Versioned extends { version: number }>(value: Versioned): Versioned {
    return { ...value, version: this.versions.get(value.version) as number };
  }

  private mapSnapshotEntry(entry: string): string {
    const [version = 0, revision = 0] = entry.split(".").map(Number);
    return this.shown.get(version)?.revisions.has(revision) ? `${this.versions.get(version)}.${revision}` : entry;
  }
}
