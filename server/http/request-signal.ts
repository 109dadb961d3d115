import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";
import { processWide } from "../process-wide";

// Next gives a route handler its request's signal, but not a page or a server action.
const signals = processWide("request signals", () => new AsyncLocalStorage<AbortSignal>());

/** Runs `answer` with a signal that aborts if the caller leaves before the response has ended. */
export function withRequestSignal<Result>(response: ServerResponse, answer: () => Result): Result {
  const left = new AbortController();
  response.once("close", () => response.writableEnded || left.abort());
  return signals.run(left.signal, answer);
}

export const getRequestSignal = (): AbortSignal | undefined => signals.getStore();
