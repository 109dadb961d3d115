import { Refusal } from "@/lib/refusal";
import { drawOnReserve } from "../clickhouse/engine/disk-reserve";
import { isEmbedded } from "../clickhouse/server-address";
import { dataFolder } from "../folders";
import { commit, type Write } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";

/** How long another process may go on with a role, a session or a token that has ended. */
const MAX_AGE_MS = 1000;
const TIME_LIMIT_MS = 10_000;

/** For the gate, which looks something up on every request. */
export function lookUp<Value>(find: (records: Records) => Value | undefined): Promise<Value | undefined> {
  // Another process may have made it a moment ago.
  return inTime(readRecords(MAX_AGE_MS).then(async (recent) => find(recent) ?? find(await readRecords())));
}

export function changeSignIns(decide: (records: Records, write: Write) => void): Promise<void> {
  // When the disk is full, someone must still be able to sign in and delete a dataset.
  if (isEmbedded()) drawOnReserve(dataFolder());
  return inTime(commit(decide));
}

/** A ClickHouse that has stalled would otherwise hold every page for an hour. */
function inTime<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const refuse = (): void =>
      reject(new Refusal("ClickHouse, which keeps the sign-ins, does not answer. Try again.", "unavailable"));
    const timer = setTimeout(refuse, TIME_LIMIT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
