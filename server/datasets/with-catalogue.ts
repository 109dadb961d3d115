import { setImmediate } from "node:timers/promises";
import { readRecords } from "../records/read-records";
import { buildCatalogue, readCatalogue, type StoredDataset } from "./catalogue";

/** Far less than the time for which a replaced version's rows are kept. */
const GUESS_MS = 30_000;

/**
 * Gives what `read` makes of the current catalogue, without first waiting to learn it. `read` starts on the last one
 * seen while the log is checked, and runs again if that has changed. Most changes concern something else, and the
 * second run then shares the first one's cached queries.
 */
export async function withCatalogue<Value>(read: (catalogue: StoredDataset[]) => Promise<Value>): Promise<Value> {
  const guess = buildCatalogue(await readRecords(GUESS_MS));
  const guessed = (async () => read(guess))();
  // Its failure is thrown below, if it still matters.
  guessed.catch(() => undefined);
  // Its query goes first, so that sending the check costs no time.
  await setImmediate();
  const current = await readCatalogue();
  return current === guess ? guessed : read(current);
}
