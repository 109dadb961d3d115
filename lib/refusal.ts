import type { Ambiguity } from "./import-report";

export const STATUS_BY_CODE = {
  invalid: 400,
  "signed-out": 401,
  forbidden: 403,
  "not-found": 404,
  stale: 409,
  conflict: 409,
  busy: 429,
  internal: 500,
  unavailable: 503,
};
export type RefusalCode = keyof typeof STATUS_BY_CODE;

/** A failure whose message is written for the user: shown as it is, with no stack trace. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  /** Set when the user can settle it by a choice. */
  readonly ambiguity?: Ambiguity;

  constructor(
    message: string,
    readonly code: RefusalCode = "invalid",
  ) {
    super(message);
  }
}

/** Goes by name, since the command line and the app are bundled apart yet share a process. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

/** How a failure crosses from the server to the browser, where thrown messages are hidden. */
export interface Failure {
  message: string;
  code: RefusalCode;
  ambiguity?: Ambiguity;
}

/** Only the command line has a use for the flags that follow a question. */
export function refusalToFailure({ message, code, ambiguity }: Refusal): Failure {
  return ambiguity ? { message: ambiguity.question, code, ambiguity } : { message, code };
}

export type Outcome<Value> = { value: Value } | { failure: Failure };

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if ("failure" in outcome) throw new Refusal(outcome.failure.message, outcome.failure.code);
  return outcome.value;
}
