import { randomUUID } from "node:crypto";
import type { ImportJob } from "@/lib/import-job";
import type { ImportOptions } from "@/lib/import-options";
import type { Failure } from "@/lib/refusal";
import { findReplaced } from "../../datasets/publish-version";
import { settleStaged } from "../../datasets/replace/settle-staged";
import { withNewVersion } from "../../datasets/write-version";
import { commit, DAY_MS, unlessRepeated } from "../../records/commit";
import { changeImport, isUnderWay } from "../../records/import-records";
import { currentJob, handOver } from "../../records/jobs";
import { readRecords } from "../../records/read-records";
import type { ImportRecord, Staged } from "../../records/record-types";
import { stageSource } from "../import-source";
import { type ImportSource, nameSource } from "../open-source";
import { takeTurn } from "../take-turn";
import { withUpload } from "../uploads";
import { describeImport, findTarget, requireImport } from "./manage-imports";
import { type RunningImport, runningImports } from "./running-imports";

const WATCH_MS = 1000;
const SAVE_PROGRESS_MS = 5000;
const REJECTIONS_KEPT = 20;

type DescribeFailure = (error: unknown, signal: AbortSignal) => Failure;

/** Answers as soon as the job is stored. It then needs neither its caller nor the upload. */
export async function startImport(
  upload: string,
  options: ImportOptions,
  requestId: string | undefined,
  describeFailure: DescribeFailure,
): Promise<ImportJob> {
  const id = await unlessRepeated(
    requestId,
    () =>
      new Promise<string>((answer, refuse) => {
        withUpload(upload, async (source) => {
          const own = randomUUID();
          const stored = await storeJob(own, source, options, requestId);
          answer(stored);
          if (stored === own) await runImport(own, source, options, describeFailure);
        }).catch(refuse);
      }),
  );
  const records = await readRecords();
  return describeImport(records, requireImport(records, id));
}

/** For a repeat of a request, returns the first job's id. */
async function storeJob(id: string, source: ImportSource, options: ImportOptions, requestId?: string): Promise<string> {
  const owner = await currentJob();
  return commit((records, write) => {
    const base = findReplaced(records, options);
    write.put("import", id, {
      id,
      owner,
      kind: options.kind,
      name: base?.name ?? options.name,
      datasetId: base?.id,
      source: nameSource(source),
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

async function runImport(
  id: string,
  source: ImportSource,
  options: ImportOptions,
  describeFailure: DescribeFailure,
): Promise<void> {
  const running: RunningImport = { cancel: new AbortController(), shown: { progress: 0, rows: 0 } };
  const { signal } = running.cancel;
  runningImports.set(id, running);
  let savedAt = Date.now();
  const onProgress = (progress: number, rows: number): void => {
    running.shown = { progress, rows };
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
        finishImport(id, await stageSource(source, { ...options, name }, version, { signal, onProgress }), signal),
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
