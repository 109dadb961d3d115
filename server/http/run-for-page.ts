import { headers } from "next/headers";
import type { Input, OperationName } from "@/lib/contracts";
import type { Outcome } from "@/lib/refusal";
import { describeFailure } from "../operations/describe-failure";
import type { Result } from "../operations/handler";
import { runOperation } from "../operations/run-operation";
import { readCaller } from "./read-caller";
import { getRequestSignal } from "./request-signal";

/** Runs an operation for a page or a server action. A failure is a value, since Next hides thrown messages. */
export async function runForPage<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
): Promise<Outcome<Result<Name>>> {
  const requestHeaders = await headers();
  const signal = getRequestSignal();
  try {
    return { value: await runOperation(name, input, { ...readCaller(requestHeaders), signal }) };
  } catch (error) {
    return { failure: describeFailure(error, signal) };
  }
}
