import type { OperationName } from "@/lib/contracts";
import type { Caller, Result } from "../operations/handler";
import { runOperation } from "../operations/run-operation";
import { progressReporter } from "./output";

/** Runs an operation for a command, with its progress on standard error. */
export function runAsHost<Name extends OperationName>(
  name: Name,
  input: unknown,
  more: Pick<Caller, "signal" | "receiveFile"> = {},
): Promise<Result<Name>> {
  return runOperation(name, input, {
    actor: { role: "host", name: "the command line" },
    origin: "",
    onProgress: progressReporter(),
    ...more,
  });
}
