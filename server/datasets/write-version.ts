import type { DatasetKind } from "@/lib/dataset";
import { selectFresh } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { requireEveryNode } from "../clickhouse/write";
import { type Publication, publish } from "./catalogue";
import { takeLease } from "./lease";
import { summarise } from "./summarise";
import { dropVersion, sweepVersions } from "./sweep-versions";
import { measureRanges, type StoredRanges } from "./value-ranges";

export type VersionFacts = Omit<Publication, "kind" | "name" | "version" | keyof StoredRanges>;

/**
 * Makes or replaces a dataset, wholly or not at all: `fill` stores rows under a new version that no
 * search knows of, and one insert into the catalogue publishes it once every row is counted.
 */
export async function writeVersion<Result>(
  kind: DatasetKind,
  name: string,
  signal: AbortSignal | undefined,
  fill: (version: number) => Promise<{ facts: VersionFacts; result: Result }>,
): Promise<Result> {
  await requireEveryNode();
  await sweepVersions();
  const version = await takeLease();
  let ranges: StoredRanges;
  let filled: Awaited<ReturnType<typeof fill>>;
  try {
    filled = await fill(version);
    await summarise(kind, version);
    ranges = await measureRanges(sql`version = ${param("UInt64", version)}`);
    await checkRowCount(kind, version, filled.facts.importedRows);
    signal?.throwIfAborted();
  } catch (error) {
    // If the engine is gone too, a later sweep drops the rows.
    await dropVersion(version).catch(() => undefined);
    throw error;
  }
  await publish({ kind, name, version, ...ranges, ...filled.facts });
  return filled.result;
}

async function checkRowCount(kind: DatasetKind, version: number, expected: number): Promise<void> {
  const [stored] = await selectFresh<{ rows: number }>(
    sql`SELECT count() AS rows FROM ${trusted(kind)} WHERE version = ${param("UInt64", version)}`,
  );
  if (stored?.rows !== expected) throw new Error(`ClickHouse holds ${stored?.rows} of the ${expected} rows sent.`);
}
