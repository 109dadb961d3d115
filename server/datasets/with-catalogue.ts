import { setImmediate } from "node:timers/promises";
import { readRecords } from "../records/read-records";
import { buildCatalogue, readCatalogue, type StoredDataset } from "./catalogue";

/** Far less than the time for which a replaced version's rows are kept. */
const GUESS_MS = 30_000;

/**
 * Gives what `read` makes of the current catalogue, without first waiting to learn it. `read` starts on the last one
 * seen while the log is checked, and is stopped and run again only if that has changed. So it must change nothing.
 */
export async function withCatalogue<Value>(
  read: (catalogue: StoredDataset[], signal: AbortSignal) => Promise<Value>,
  signal?: AbortSignal,
): Promise<Value> {
  signal?.throwIfAborted();
  let controller = new AbortController();
  const stop = (): void => controller.abort(signal?.reason);
  signal?.addEventListener("abort", stop);
  try {
    const guess = buildCatalogue(await readRecords(GUESS_MS));
    const guessed = read(guess, controller.signal);
    // Its failure is thrown below, if it still matters.
    guessed.catch(() => undefined);
    // Its query goes first, so that sending the check costs no time.
    await setImmediate();
    const current = await readCatalogue();
    if (current === guess) return await guessed;
    controller.abort();
    signal?.throwIfAborted();
    controller = new AbortController();
    return await read(current, controller.signal);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
