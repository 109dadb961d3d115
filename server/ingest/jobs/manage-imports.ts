import type { ImportJob } from "@/lib/import-job";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "../../datasets/catalogue";
import { findReplaced } from "../../datasets/publish-version";
import { settleStaged } from "../../datasets/replace/settle-staged";
import { commit } from "../../records/commit";
import { changeImport, isUnderWay, viewImport } from "../../records/import-records";
import { type Records, readRecords } from "../../records/read-records";
import type { ImportRecord } from "../../records/record-types";
import { sweepUnused } from "../../records/sweep";
import { runningImports } from "./running-imports";

function findImport(records: Records, id: string): ImportRecord | undefined {
  const stored = records.get("import", id);
  return stored && viewImport(records, stored);
}

export function requireImport(records: Records, id: string): ImportRecord {
  const job = findImport(records, id);
  if (!job) throw new Refusal("This import has ended, and is no longer listed.", "not-found");
  return job;
}

/** Its dataset under any name or, once that is deleted, whichever has its name. */
export function findTarget(records: Records, { kind, name, datasetId = "" }: ImportRecord): StoredDataset | undefined {
  return findReplaced(records, { kind, name: records.get("dataset", datasetId) ? datasetId : name });
}

export function describeImport(records: Records, record: ImportRecord): ImportJob {
  const { owner: _owner, held: _held, expiresAt: _expiresAt, datasetId = "", ...job } = record;
  const name = records.get("dataset", datasetId)?.name ?? job.name;
  const shown = job.state === "running" && runningImports.get(job.id)?.shown;
  return { ...job, ...shown, name, report: job.report && { ...job.report, name } };
}

export async function listImports(): Promise<ImportJob[]> {
  const records = await readRecords();
  return records
    .all("import")
    .flatMap((stored) => viewImport(records, stored) ?? [])
    .map((job) => describeImport(records, job))
    .sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

/** Publishes what was reviewed, with any edits made since. If more would now be lost than was shown, it asks again. */
export async function confirmImport(id: string): Promise<ImportJob> {
  const seen = requireImport(await readRecords(), id);
  const { held, report } = seen;
  if (held && report) {
    try {
      await settleStaged(held.staged, {
        findBase: (records) => findTarget(records, seen),
        decide(records, write, { base, changes, publish }) {
          const job = requireImport(records, id);
          if (job.held?.against !== held.against) return;
          const named = new Set(report.changes?.editsLost.map((lost) => JSON.stringify(lost)));
          const isAsShown =
            base?.version === held.against && changes?.editsLost.every((lost) => named.has(JSON.stringify(lost)));
          const outcome = { datasetId: base?.id, report: { ...report, changes } };
          if (base && !isAsShown)
            return write.put("import", id, changeImport(job, { ...outcome, held: { ...held, against: base.version } }));
          publish(job.name, "review");
          write.put("import", id, changeImport(job, { ...outcome, state: "done" }));
        },
      });
    } catch (error) {
      // A second confirmation, or a cancellation, may have taken the rows away.
      if (findImport(await readRecords(), id)?.state === "review") throw error;
    }
    await sweepUnused(held.staged.publication.version);
  }
  const records = await readRecords();
  const job = requireImport(records, id);
  if (job.state === "done" || job.state === "review") return describeImport(records, job);
  const cause = isUnderWay(job)
    ? "This import is still being read."
    : "This import was cancelled. Nothing has changed.";
  throw new Refusal(job.failure?.message ?? cause, "conflict");
}

/** Its process sees the record and stops. Its last commit looks too, so a cancelled import is never published. */
export async function cancelImport(id: string, requestId?: string, keepIfEnded = false): Promise<void> {
  const version = await commit((records, write) => {
    const job = findImport(records, id);
    const held = job?.held?.staged.publication.version;
    if (job && (held || isUnderWay(job)))
      write.put("import", id, changeImport(job, { state: "cancelled", report: undefined }));
    else if (!keepIfEnded && records.get("import", id)) write.remove("import", id);
    return held;
  }, requestId);
  runningImports.get(id)?.cancel.abort();
  if (version) await sweepUnused(version);
}
