import { randomUUID } from "node:crypto";
import { DAY_MS } from "@/lib/availability";
import type { DatasetRef } from "@/lib/dataset";
import type { ImportJob } from "@/lib/import-job";
import type { Failure } from "@/lib/refusal";
import { findReplaced } from "../../datasets/publish-version";
import { settleStaged } from "../../datasets/replace/settle-staged";
import { withNewVersion } from "../../datasets/write-version";
import { commit, unlessRepeated } from "../../records/commit";
import { changeImport, isUnderWay } from "../../records/import-records";
import { currentJob, handOver } from "../../records/jobs";
import { readRecords } from "../../records/read-records";
import type { ImportRecord, Staged } from "../../records/record-types";
import type { ImportControls } from "../import-controls";
import { takeTurn } from "../take-turn";
import { describeImport, findTarget, requireImport } from "./manage-imports";
import { type RunningImport, runningImports } from "./running-imports";

const WATCH_MS = 1000;
const SAVE_PROGRESS_MS = 5000;
const REJECTIONS_KEPT = 20;

type DescribeFailure = (error: unknown, signal: AbortSignal) => Failure;

/** What a job imports, and into which dataset. */
export interface ImportWork extends DatasetRef {
  /** The file's or the service's name. */
  source: string;
  stage(name: string, version: number, controls: ImportControls): Promise<Staged>;
}

/** Answers as soon as the job is stored, which then goes on without its caller. `withWork` holds the source until it ends. */
export async function startImport(
  withWork: (run: (work: ImportWork) => Promise<void>) => Promise<void>,
  requestId: string | undefined,
  describeFailure: DescribeFailure,
): Promise<ImportJob> {
  const id = await unlessRepeated(
    requestId,
    () =>
      new Promise<string>((answer, refuse) => {
        withWork(async (work) => {
          const own = randomUUID();
          const stored = await storeJob(own, work, requestId);
          answer(stored);
          if (stored === own) await runImport(own, work, describeFailure);
        }).catch(refuse);
      }),
  );
  const records = await readRecords();
  return describeImport(records, requireImport(records, id));
}

/** For a repeat of a request, returns the first job's id. */
async function storeJob(id: string, work: ImportWork, requestId?: string): Promise<string> {
  const owner = await currentJob();
  return commit((records, write) => {
    const base = findReplaced(records, work);
    write.put("import", id, {
      id,
      owner,
      kind: work.kind,
      name: base?.name ?? work.name,
      datasetId: base?.id,
      source: work.source,
      startedAt: new Date().toISOString(),
      expiresAt: Date.now() + DAY_MS,
      state: "waiting",
      progress: 0,
      rows: 0,
    });
    return id;
  }, requestId);
}

const updateJob = (id: string, change: Partial<ImportRecord>): Promise<void> =>
  commit((records, write) => {
    const job = records.get("import", id);
    if (isUnderWay(job)) write.put("import", id, changeImport(job, change));
  });

async function runImport(id: string, work: ImportWork, describeFailure: DescribeFailure): Promise<void> {
  const running: RunningImport = { cancel: new AbortController(), shown: { progress: 0, rows: 0 } };
  const { signal } = running.cancel;
  runningImports.set(id, running);
  let savedAt = Date.now();
  const onProgress = (progress: number, rows: number, step?: string): void => {
    running.shown = { progress, rows, step };
    if (Date.now() - savedAt < SAVE_PROGRESS_MS) return;
    savedAt = Date.now();
    updateJob(id, running.shown).catch(() => undefined);
  };
  let failure: Failure | undefined;
  const watch = async (): Promise<void> => {
    if (failure) await updateJob(id, { state: "failed", failure });
    if (isUnderWay((await readRecords(failure ? 0 : WATCH_MS)).get("import", id))) return;
    running.cancel.abort();
    clearInterval(timer);
  };
  // It outlasts a failure until that is stored, since ClickHouse itself may be what failed.
  const timer = setInterval(() => watch().catch(() => undefined), WATCH_MS).unref();
  try {
    await takeTurn(signal, async () => {
      await updateJob(id, { state: "running" });
      const records = await readRecords();
      const { name } = describeImport(records, requireImport(records, id));
      await withNewVersion(async (version) =>
        finishImport(id, await work.stage(name, version, { signal, onProgress }), signal),
      );
    });
    clearInterval(timer);
  } catch (error) {
    failure = describeFailure(error, signal);
    await watch().catch(() => undefined);
  } finally {
    runningImports.delete(id);
  }
}

/** Publishes a new dataset. Rows that would replace one pass from the process to the job, and wait for review. */
function finishImport(id: string, { report, ...staged }: Staged, signal: AbortSignal): Promise<void> {
  const { version } = staged.publication;
  return settleStaged(staged, {
    signal,
    findBase: (records) => findTarget(records, requireImport(records, id)),
    decide(records, write, { base, changes, publish }) {
      const job = records.get("import", id);
      if (!isUnderWay(job)) return;
      if (base) handOver(records, write, [version]);
      const datasetId = base?.id ?? publish(job.name, "process");
      const outcome: Partial<ImportRecord> = {
        ...(base ? { state: "review", held: { staged, against: base.version } } : { state: "done" }),
        datasetId,
        progress: 1,
        rows: report.imported,
        report: { ...report, changes, rejections: report.rejections.slice(0, REJECTIONS_KEPT) },
      };
      write.put("import", id, changeImport(job, outcome));
    },
  });
}
