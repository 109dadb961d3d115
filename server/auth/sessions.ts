import { createHmac, randomBytes, scryptSync } from "node:crypto";
import { Refusal } from "@/lib/refusal";
import { drawOnReserve } from "../clickhouse/engine/disk-reserve";
import { isEmbedded } from "../clickhouse/server-address";
import { dataFolder } from "../folders";
import { commit, type Write } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";

export const SESSION_SECONDS = 14 * 24 * 3600;
/** How long another process may go on accepting a session that has ended. */
const MAX_AGE_MS = 1000;
const TIME_LIMIT_MS = 10_000;

export interface Sessions {
  /** Returns the token for the cookie. */
  start(): Promise<string>;
  isLive(token: string): Promise<boolean>;
  end(token: string): Promise<void>;
}

/** A record's id is a keyed hash of its token, so the store holds no usable cookie, and a new secret ends them all. */
export function createSessions(secrets: string[]): Sessions {
  const key = scryptSync(secrets.join("\n"), "nearboard session", 32);
  const toId = (token: string): string => createHmac("sha256", key).update(token).digest("hex");

  async function isLive(token: string): Promise<boolean> {
    const isIn = (records: Records): boolean => (records.get("session", toId(token))?.expiresAt ?? 0) > Date.now();
    // Another process may have started it a moment ago.
    return isIn(await readRecords(MAX_AGE_MS)) || isIn(await readRecords());
  }

  return {
    async start() {
      const token = randomBytes(32).toString("base64url");
      const expiresAt = Date.now() + SESSION_SECONDS * 1000;
      await change((write) => write.put("session", toId(token), { expiresAt }));
      return token;
    },
    isLive: (token) => inTime(isLive(token)),
    async end(token) {
      // Anyone may ask, so only a real session gets to queue with the team's changes.
      if (await inTime(isLive(token))) await change((write) => write.remove("session", toId(token)));
    },
  };
}

function change(make: (write: Write) => void): Promise<void> {
  // When the disk is full, someone must still be able to sign in and delete a dataset.
  if (isEmbedded()) drawOnReserve(dataFolder());
  return inTime(commit((_records, write) => make(write)));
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
