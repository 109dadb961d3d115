import type { DatasetKind } from "@/lib/dataset-kind";
import { selectFresh } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { requireEveryNode } from "../clickhouse/write";
import { commit } from "../records/commit";
import { handOver, holding, randomNumber } from "../records/jobs";
import { sweep } from "../records/sweep";
import { type Publication, publishVersion } from "./publish-version";
import { dropVersion } from "./stored-versions";
import { summarise } from "./summarise";
import { measureRanges, type StoredRanges } from "./value-ranges";

export type VersionFacts = Omit<Publication, "kind" | "version" | keyof StoredRanges>;

/**
 * Makes or replaces a dataset, wholly or not at all: `fill` stores rows under a new version that no
 * search knows of, and one commit publishes it once every row is counted.
 */
export async function writeVersion<Result>(
  kind: DatasetKind,
  name: string,
  { signal, requestId }: { signal?: AbortSignal | undefined; requestId?: string | undefined },
  fill: (version: number) => Promise<{ facts: VersionFacts; result: Result }>,
): Promise<Result> {
  await requireEveryNode();
  await sweep();
  const version = randomNumber();
  return holding([version], async () => {
    let ranges: StoredRanges;
    let filled: Awaited<ReturnType<typeof fill>>;
    try {
      filled = await fill(version);
      await checkRowCount(kind, version, filled.facts.importedRows);
      await summarise(kind, version, filled.facts.importedRows);
      ranges = await measureRanges(sql`version = ${param("UInt64", version)}`);
      signal?.throwIfAborted();
    } catch (error) {
      // If the engine is gone too, a later sweep drops the rows.
      await dropVersion(version).catch(() => undefined);
      throw error;
    }
    await commit((records, write) => {
      handOver(records, write, [version]);
      publishVersion(records, write, name, { kind, version, ...ranges, ...filled.facts });
    }, requestId);
    return filled.result;
  });
}

async function checkRowCount(kind: DatasetKind, version: number, expected: number): Promise<void> {
  const [stored] = await selectFresh<{ rows: number }>(
    sql`SELECT count() AS rows FROM ${trusted(kind)} WHERE version = ${param("UInt64", version)}`,
  );
  if (stored?.rows !== expected) throw new Error(`ClickHouse holds ${stored?.rows} of the ${expected} rows sent.`);
}
