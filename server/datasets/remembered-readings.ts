import type { DatasetKind } from "@/lib/dataset-kind";
import { foldLabel } from "@/lib/fold-label";
import type { Write } from "../records/commit";
import type { Records } from "../records/read-records";
import type { Choices, StoredReading } from "../records/record-types";
import { sha256 } from "../sha256";

const READINGS_KEPT = 200;

/** The same for these headers in any order or letter case. */
export const makeMemoryKey = (kind: DatasetKind, headers: string[]): string =>
  sha256(JSON.stringify([kind, ...headers.map(foldLabel).sort()]));

/** Those that say how such a file is read, and none that say whose it is. */
function pickReadingChoices({ map = {}, reachPeriod, costPeriod, decimal, dateOrder, order }: Choices): Choices {
  return { map, reachPeriod, costPeriod, decimal, dateOrder, order };
}

export function hasReadingChoice(choices: Choices): boolean {
  const { map = {}, ...others } = pickReadingChoices(choices);
  return [...Object.keys(map), ...Object.values(others)].some(Boolean);
}

/** With no choices, it forgets. */
export function rememberReading(records: Records, write: Write, key: string, reading: StoredReading | undefined): void {
  if (!reading || !hasReadingChoice(reading.choices)) {
    if (records.get("reading", key)) write.remove("reading", key);
    return;
  }
  write.put("reading", key, {
    columns: reading.columns,
    notes: reading.notes,
    choices: pickReadingChoices(reading.choices),
  });
  const earlier = records.entries("reading").filter(([id]) => id !== key);
  for (const [id] of earlier.slice(0, 1 - READINGS_KEPT)) write.remove("reading", id);
}
