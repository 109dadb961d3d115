import type { DatasetKind } from "@/lib/dataset-kind";
import { foldLabel } from "@/lib/fold-label";
import type { Write } from "../records/commit";
import type { Records } from "../records/read-records";
import type { StoredReading } from "../records/record-types";
import { sha256 } from "../sha256";

const READINGS_KEPT = 200;

/** The same for these headers in any order or letter case. */
export const makeMemoryKey = (kind: DatasetKind, headers: string[]): string =>
  sha256(JSON.stringify([kind, ...headers.map(foldLabel).sort()]));

/** Keeps the choices that say how such a file is read, and none that say whose it is. With no choices, it forgets. */
export function rememberReading(records: Records, write: Write, key: string, reading: StoredReading | undefined): void {
  const { map = {}, reachPeriod, costPeriod, decimal, dateOrder, order } = reading?.choices ?? {};
  const others = { reachPeriod, costPeriod, decimal, dateOrder, order };
  if (!reading || ![...Object.keys(map), ...Object.values(others)].some(Boolean)) {
    if (records.get("reading", key)) write.remove("reading", key);
    return;
  }
  write.put("reading", key, { columns: reading.columns, notes: reading.notes, choices: { map, ...others } });
  const earlier = records.entries("reading").filter(([id]) => id !== key);
  for (const [id] of earlier.slice(0, 1 - READINGS_KEPT)) write.remove("reading", id);
}
