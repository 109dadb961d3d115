import { randomUUID } from "node:crypto";
import PQueue from "p-queue";
import { DAY_MS } from "@/lib/availability";
import { isRefusal, Refusal } from "@/lib/refusal";
import type { ActivityKind, Stamp } from "@/lib/team";
import { withClient } from "../clickhouse/connect";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { processWide } from "../process-wide";
import { sha256 } from "../sha256";
import { appendEntry } from "./append-entry";
import { getAuthor } from "./author";
import { type Records, readRecords } from "./read-records";
import type { Change, RecordKind, RecordTypes } from "./record-types";

const MAX_ATTEMPTS = 100;

/** Collects a commit's changes, which the records show only once it is stored. */
export interface Write {
  put<Kind extends RecordKind>(kind: Kind, id: string | number, value: RecordTypes[Kind]): void;
  remove(kind: RecordKind, id: string | number): void;
  /** The commit's one line in the audit log, so a second call replaces the first. It may name things, but never gives a rate. */
  log(action: string, kind?: ActivityKind): void;
  /** Who makes this commit, and when. */
  readonly stamp: Stamp;
}

/** Writers of one process would only make each other try again. */
const oneAtATime = processWide("commits", () => new PQueue({ concurrency: 1 }));

/**
 * The only way to change records. `decide` reads them, and writes or throws. Its changes are stored together, and only
 * if nobody has written since it read; otherwise it decides again. So it must do nothing else.
 * Given a `requestId` that has been committed within a day, this returns that commit's result instead.
 */
export function commit<Result>(
  decide: (records: Records, write: Write) => Result,
  requestId?: string,
): Promise<Result> {
  const by = getAuthor();
  return oneAtATime.add(async () => {
    let records = await readRecords();
    let spentTokens = 0;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const receipt = findReceipt<Result>(records, requestId);
      if (receipt) return receipt.result;

      const changes = new Map<string, Change>();
      const set = (kind: RecordKind, id: string | number, value: unknown): void =>
        void changes.set(`${kind} ${id}`, { kind, id: String(id), value } as Change);
      const stamp = { by, at: new Date().toISOString() };
      const log: Write["log"] = (action, kind = "change") => set("activity", "", { ...stamp, kind, action });
      const result = decide(records, { put: set, remove: (kind, id) => set(kind, id, null), log, stamp });
      if (changes.size === 1 && changes.has("activity ")) set("mark", "logged", {});
      if (requestId) set("receipt", sha256(requestId), { result, expiresAt: Date.now() + DAY_MS });
      if (changes.size === 0) return result;

      const entry = { number: records.entry + 1, writer: randomUUID(), changes: [...changes.values()], spentTokens };
      await withClient((client) => appendEntry(client, entry));
      records = await readRecords();
      if (records.entry < entry.number) {
        // ClickHouse notes a token before it stores the rows, and a crash or a full disk came between the two.
        spentTokens++;
        continue;
      }
      if ((await readWriter(entry.number)) === entry.writer) return result;
      spentTokens = 0;
      records = await readRecords();
    }
    throw new Refusal("Too many changes are being made at once. Try again in a moment.", "busy");
  });
}

async function readWriter(entry: number): Promise<string> {
  const [row] = await selectFresh<{ writer: string }>(
    sql`SELECT writer FROM records WHERE entry = ${param("UInt64", entry)} LIMIT 1`,
  );
  if (row) return row.writer;
  // Everything in that entry has been overwritten and compacted away already.
  throw new Refusal("The change may or may not have been saved. Look, and try again if need be.", "unavailable");
}

function findReceipt<Result>(records: Records, requestId: string | undefined): { result: Result } | undefined {
  return requestId ? (records.get("receipt", sha256(requestId)) as { result: Result } | undefined) : undefined;
}

/** For `work` that checks things before it commits under `requestId`: its own first run would fail those checks. */
export async function unlessRepeated<Result>(
  requestId: string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const receipt = requestId && isRefusal(error) && findReceipt<Result>(await readRecords(), requestId);
    if (receipt) return receipt.result;
    throw error;
  }
}
