import type { ClickHouseError } from "@clickhouse/client";
import { isRefusal, Refusal } from "@/lib/refusal";
import { clusterName } from "./cluster-name";

const WRONG_PASSWORD = "ClickHouse refused the user name or password in CLICKHOUSE_URL.";
const LOST_SHARD = "A shard of the ClickHouse cluster does not answer, and nothing is answered without it.";
export const DISK_FULL = "The disk that holds the data is full. Free some space, or delete a dataset, and try again.";
export const LOST_TABLE =
  "ClickHouse has lost a table that it made for this answer. Try again. If that recurs, see that CLICKHOUSE_URL always reaches the same server.";
const TOO_CROWDED =
  "Too many billboards lie on one spot, just on the edge of too many places' circles. Check the coordinates in both files, or change the radius.";
const OVERLOADED = "ClickHouse has too much to do just now. Try again in a moment.";
export const TIMED_OUT =
  "ClickHouse timed out: it did not answer. Try again. If that recurs, check its load and the network.";
const SLOW_SHARD = "A shard of the ClickHouse cluster timed out, and nothing is answered without it.";
const STOPPED =
  "ClickHouse stopped the work, as it does when it shuts down or has had a fatal error. Try again. If that recurs, read its log.";
const PROFILE = "the profile of the user in CLICKHOUSE_URL";
const OVER_LIMIT = `The work passed a limit on rows or bytes in ${PROFILE}.`;
const LIGHTER = "Choose fewer places, or return resolution and k to automatic.";

const MESSAGES: Record<string, string> = {
  AUTHENTICATION_FAILED: WRONG_PASSWORD,
  REQUIRED_PASSWORD: WRONG_PASSWORD,
  ALL_CONNECTION_TRIES_FAILED: LOST_SHARD,
  NO_REMOTE_SHARD_AVAILABLE: LOST_SHARD,
  NETWORK_ERROR: LOST_SHARD,
  ATTEMPT_TO_READ_AFTER_EOF: LOST_SHARD,
  FUNCTION_THROW_IF_VALUE_IS_NON_ZERO: LOST_TABLE,
  NOT_ENOUGH_SPACE: DISK_FULL,
  TOO_MANY_SIMULTANEOUS_QUERIES: OVERLOADED,
  TOO_MANY_PARTS: OVERLOADED,
};

/** Asking again would only fail again, so these are not marked unavailable. */
const TOO_HEAVY: Record<string, string> = {
  TIMEOUT_EXCEEDED: "The work timed out: it passed its time limit in ClickHouse.",
  MEMORY_LIMIT_EXCEEDED: "The work passed its memory limit.",
  TOO_MANY_ROWS: OVER_LIMIT,
  TOO_MANY_BYTES: OVER_LIMIT,
  TOO_MANY_ROWS_OR_BYTES: OVER_LIMIT,
  SET_SIZE_LIMIT_EXCEEDED: OVER_LIMIT,
};

/** The last two are a host name that is gone for a while, as when its container restarts. */
const BROKEN_CONNECTION = ["ECONNRESET", "EPIPE", "ENOTFOUND", "EAI_AGAIN"];

/** The client's own time-out has no code, only this text. */
export const isTimeOut = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException).code === "ETIMEDOUT" || (error as Error).message === "Timeout error.";

/** For a search's failure. An import or a backup that passes a limit has no use for this advice. */
export function withSearchAdvice(error: unknown): unknown {
  const isTooHeavy = isRefusal(error) && Object.values(TOO_HEAVY).includes(error.message);
  return isTooHeavy ? new Refusal(`${error.message} ${LIGHTER}`) : error;
}

/** Turns the failures that a user can act on into refusals, and passes on the rest. */
export function plainError(error: unknown): unknown {
  // `instanceof` would fail: the app shares the command line's client, which comes from another bundle.
  const { type = "" } = error as Partial<ClickHouseError>;
  if ((type || (error as NodeJS.ErrnoException).syscall) && /No space left on device/i.test(String(error)))
    return new Refusal(DISK_FULL, "unavailable");
  if (type === "ACCESS_DENIED") {
    const grant = /have the grant (.+?)\.(\s|$)/.exec(String(error))?.[1];
    return new Refusal(
      `The user in CLICKHOUSE_URL lacks a grant that Nearboard needs${grant ? `: ${grant}` : ""}.`,
      "unavailable",
    );
  }
  if (type === "FUNCTION_THROW_IF_VALUE_IS_NON_ZERO" && (error as Error).message.startsWith("Crowded"))
    return new Refusal(TOO_CROWDED);
  if (type === "BAD_ARGUMENTS" && /^Dictionary .* not found/.test((error as Error).message))
    return new Refusal(LOST_TABLE, "unavailable");
  if (type === "SETTING_CONSTRAINT_VIOLATION") {
    const setting = /[Ss]etting '?(\w+)/.exec((error as Error).message)?.[1] ?? "its settings";
    return new Refusal(`A constraint in ${PROFILE} must let Nearboard set ${setting}.`, "unavailable");
  }
  if (type === "READONLY" && /^Cannot modify '\w+' setting/.test((error as Error).message))
    return new Refusal(`Nearboard must write and change settings, but ${PROFILE} is read-only.`, "unavailable");
  // It keeps its type, since a cancelled merge ends so too and may be passed over.
  if (type === "ABORTED") return Object.assign(new Refusal(STOPPED, "unavailable"), { type });
  if (type === "SOCKET_TIMEOUT") return new Refusal(clusterName() ? SLOW_SHARD : TIMED_OUT, "unavailable");
  if (isTimeOut(error)) return new Refusal(TIMED_OUT, "unavailable");
  if (MESSAGES[type]) return new Refusal(MESSAGES[type], "unavailable");
  if (TOO_HEAVY[type]) return new Refusal(TOO_HEAVY[type]);
  if (BROKEN_CONNECTION.includes((error as NodeJS.ErrnoException).code ?? "")) {
    return new Refusal("The connection to ClickHouse broke before it had answered. Try again.", "unavailable");
  }
  return error;
}
