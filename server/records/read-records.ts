import type { ClickHouseClient } from "@clickhouse/client";
import { ask } from "../clickhouse/ask";
import { withClient } from "../clickhouse/connect";
import { SMALL_QUERY } from "../clickhouse/small-query";
import { param, sql } from "../clickhouse/sql";
import { processWide } from "../process-wide";
import type { RecordKind, RecordTypes } from "./record-types";

/** The records as one entry of the log left them. Later entries change it in place, so read it without awaiting. */
export interface Records {
  /** The number of that entry. */
  readonly entry: number;
  get<Kind extends RecordKind>(kind: Kind, id: string | number): RecordTypes[Kind] | undefined;
  /** In the order in which they were last written. */
  all<Kind extends RecordKind>(kind: Kind): RecordTypes[Kind][];
  entries<Kind extends RecordKind>(kind: Kind): [id: string, value: RecordTypes[Kind]][];
}

interface Row {
  entry: number;
  kind: RecordKind;
  id: string;
  /** Empty for a deletion. */
  value: string;
}

/** A process's copy of the records, which it keeps up by reading the end of the log. */
class Replica implements Records {
  entry = 0;
  /** When its last finished read began. */
  readAt = 0;
  private readonly kinds = new Map<RecordKind, Map<string, unknown>>();
  private running: Promise<unknown> = Promise.resolve();
  private next: Promise<Records> | undefined;

  constructor(private readonly client: ClickHouseClient) {}

  get<Kind extends RecordKind>(kind: Kind, id: string | number): RecordTypes[Kind] | undefined {
    return this.table(kind).get(String(id));
  }

  all<Kind extends RecordKind>(kind: Kind): RecordTypes[Kind][] {
    return [...this.table(kind).values()];
  }

  entries<Kind extends RecordKind>(kind: Kind): [string, RecordTypes[Kind]][] {
    return [...this.table(kind)];
  }

  /** Callers share a read, but only one that starts after they asked, so no acknowledged change is missed. */
  catchUp(): Promise<Records> {
    const start = async (): Promise<Records> => {
      this.next = undefined;
      const began = Date.now();
      await this.readLog();
      this.readAt = began;
      return this;
    };
    this.next ??= this.running.then(start, start);
    this.running = this.next;
    return this.next;
  }

  private table<Kind extends RecordKind>(kind: Kind): Map<string, RecordTypes[Kind]> {
    const table = this.kinds.get(kind) ?? new Map();
    this.kinds.set(kind, table);
    return table as Map<string, RecordTypes[Kind]>;
  }

  private async readLog(): Promise<void> {
    const rowsAfter = (entry: number): Promise<Row[]> =>
      ask(
        this.client,
        sql`SELECT entry, kind, id, value FROM records WHERE entry > ${param("UInt64", entry)} AND kind != 'activity' ${SMALL_QUERY}`,
      );
    let rows = await rowsAfter(this.entry);
    const mayMissDeletions = rows.some(({ kind, value }) => kind === "floor" && JSON.parse(value).entry > this.entry);
    if (mayMissDeletions && this.entry > 0) {
      rows = await rowsAfter(0);
      this.kinds.clear();
    }
    for (const { entry, kind, id, value } of rows.sort((a, b) => a.entry - b.entry)) {
      this.table(kind).delete(id);
      if (value) this.table(kind).set(id, JSON.parse(value));
      this.entry = entry;
    }
  }
}

/** A new connection may lead to other data, so each has its own. */
const replicas = processWide("replicas", () => new WeakMap<ClickHouseClient, Replica>());

/** The records as they are now or, where the caller allows, as they were a moment ago. */
export function readRecords(maxAgeMs = 0): Promise<Records> {
  return withClient(async (client) => {
    const replica = replicas.get(client) ?? new Replica(client);
    replicas.set(client, replica);
    const ageMs = Date.now() - replica.readAt;
    return ageMs >= 0 && ageMs < maxAgeMs ? replica : replica.catchUp();
  });
}
