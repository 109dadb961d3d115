import { AsyncResource } from "node:async_hooks";
import PQueue from "p-queue";
import { processWide } from "../process-wide";

/** This bounds the memory that imports take. */
const IMPORTS_AT_ONCE = 2;

const queue = processWide("imports", () => new PQueue({ concurrency: IMPORTS_AT_ONCE }));

/** An import that is cancelled while it waits leaves at once. One that has begun keeps its turn until it has stopped. */
export async function takeTurn<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
  signal?.throwIfAborted();
  const waiting = new AbortController();
  const leave = (): void => waiting.abort(signal?.reason);
  signal?.addEventListener("abort", leave, { once: true });
  const begin = (): Promise<Result> => {
    signal?.removeEventListener("abort", leave);
    return work();
  };
  // Unbound, it would run in the name of whoever's import had just ended.
  return queue.add(AsyncResource.bind(begin), { signal: waiting.signal });
}
