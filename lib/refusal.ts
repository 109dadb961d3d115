export const STATUS_OF = { invalid: 400, "not-found": 404, stale: 409, busy: 429, unavailable: 503 };
export type RefusalCode = keyof typeof STATUS_OF;

/** A failure whose message is written for the user: shown as it is, with no stack trace. */
export class Refusal extends Error {
  override readonly name = "Refusal";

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
}

export type Outcome<Value> = { value: Value } | { failure: Failure };

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if ("failure" in outcome) throw new Refusal(outcome.failure.message, outcome.failure.code);
  return outcome.value;
}
