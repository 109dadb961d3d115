import type { ImportChanges } from "@/lib/import-report";
import { commit, type Write } from "../../records/commit";
import { handOver } from "../../records/jobs";
import { type Records, readRecords } from "../../records/read-records";
import type { Staged } from "../../records/record-types";
import type { StoredDataset } from "../catalogue";
import { publishVersion } from "../publish-version";
import { compareVersions } from "./compare-versions";

export interface Replacement {
  base: StoredDataset | undefined;
  changes: ImportChanges | undefined;
  publish(name: string, held?: number[]): void;
}

interface Settlement<Result> {
  signal?: AbortSignal | undefined;
  requestId?: string | undefined;
  findBase(records: Records): StoredDataset | undefined;
  decide(records: Records, write: Write, replacement: Replacement): Result;
}

export async function settleStaged<Result>(
  { publication }: Omit<Staged, "report">,
  { signal, requestId, findBase, decide }: Settlement<Result>,
): Promise<Result> {
  const base = findBase(await readRecords());
  const rows = base && (await compareVersions(base, { ...base, ...publication, offerFields: [], edits: [] }, signal));
  const changes = rows && { ...rows, editsCarried: 0, editsOverFile: [], editsLost: [] };
  return commit((records, write) => {
    const publish = (name: string, held: number[] = []): void => {
      if (held.length > 0) handOver(records, write, held);
      publishVersion(records, write, base?.id ?? name, publication);
    };
    return decide(records, write, { base, changes, publish });
  }, requestId);
}
