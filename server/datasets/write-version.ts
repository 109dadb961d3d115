import type { DatasetKind } from "@/lib/dataset-kind";
import { selectFresh } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { requireEveryNode } from "../clickhouse/write";
import { commit } from "../records/commit";
import { handOver, holding, randomNumber } from "../records/jobs";
import type { Publication } from "../records/record-types";
import { sweep, sweepUnused } from "../records/sweep";
import { profileVersion } from "./profile-version";
import { publishVersion } from "./publish-version";
import { dropVersion } from "./stored-versions";
import { summarise } from "./summarise";
import type { FileHabits } from "./type-column";
import { measureRanges, type StoredRanges } from "./value-ranges";

export type VersionFacts = Omit<Publication, "kind" | "version" | keyof StoredRanges>;

type Fill<Result> = (version: number) => Promise<{ facts: VersionFacts; habits?: FileHabits; result: Result }>;

/**
 * Makes or replaces a dataset, wholly or not at all: `fill` stores rows under a new version that no
 * search knows of, and one commit publishes it once every row is counted. No edit is carried.
 */
export function writeVersion<Result>(
  kind: DatasetKind,
  name: string,
  { signal }: { signal?: AbortSignal | undefined },
  fill: Fill<Result>,
): Promise<Result> {
  return withNewVersion(async (version) => {
    const { publication, result } = await fillVersion(kind, version, signal, fill);
    await commit((records, write) => {
      handOver(records, write, [version]);
      publishVersion(records, write, name, publication);
    });
    return result;
  });
}

/** Gives `work` a number that the sweep leaves alone until it ends. What it has not handed over by then is dropped. */
export async function withNewVersion<Result>(work: (version: number) => Promise<Result>): Promise<Result> {
  await requireEveryNode();
  await sweep();
  const version = randomNumber();
  try {
    return await holding([version], () => work(version));
  } finally {
    await sweepUnused(version);
  }
}

/** Makes a held version ready to be published. */
export async function fillVersion<Result>(
  kind: DatasetKind,
  version: number,
  signal: AbortSignal | undefined,
  fill: Fill<Result>,
): Promise<{ publication: Publication; result: Result }> {
  try {
    const { facts, habits, result } = await fill(version);
    await checkRowCount(kind, version, facts.importedRows);
    await summarise(kind, version, facts.importedRows);
    const ranges = await measureRanges(sql`version = ${param("UInt64", version)}`);
    const profile = await profileVersion({ ...facts, kind, version }, habits);
    signal?.throwIfAborted();
    return { publication: { ...facts, ...ranges, ...profile, kind, version }, result };
  } catch (error) {
    // On a full disk this makes the room that a sweep needs. If the engine is gone too, a later sweep drops the rows.
    await dropVersion(version).catch(() => undefined);
    throw error;
  }
}

async function checkRowCount(kind: DatasetKind, version: number, expected: number): Promise<void> {
  const [stored] = await selectFresh<{ rows: number }>(
    sql`SELECT count() AS rows FROM ${trusted(kind)} WHERE version = ${param("UInt64", version)}`,
  );
  if (stored?.rows !== expected) throw new Error(`ClickHouse holds ${stored?.rows} of the ${expected} rows sent.`);
}
