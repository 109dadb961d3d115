import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { ImportJob } from "@/lib/import-job";
import type { Imported } from "../search/choose-imported";
import type { ImportJobs } from "./use-import-jobs";

interface OwnJob {
  id: string;
  /** What has been imported since the dialog opened. Its jobs share this list. */
  batch: Imported[];
  isCorrection: boolean;
  /** Gets its dataset's name, in place of `onImported`. */
  onDone?: ((name: string) => void) | undefined;
}

interface OwnJobs {
  beginBatch(): void;
  add(id: string, traits: Pick<OwnJob, "isCorrection" | "onDone">): void;
}

const onlyAddsRows = ({ report }: ImportJob): boolean => {
  const { gone, repriced, moved, editsLost } = report?.changes ?? {};
  return !gone && !repriced && !moved && !editsLost?.length;
};

/**
 * Follows the jobs that this page started, even once the dialog is closed. As each is done, `onImported` gets all that
 * its batch has imported so far. A correction that only adds rows needs no review, and is confirmed.
 */
export function useOwnJobs(jobs: ImportJobs, onImported: (datasets: Imported[]) => void): OwnJobs {
  const [own, setOwn] = useState<OwnJob[]>([]);
  const batch = useRef<Imported[]>([]);
  const handled = useRef(new Set<string>());

  const follow = useEffectEvent(({ id, batch: imported, isCorrection, onDone }: OwnJob, job: ImportJob) => {
    if (handled.current.has(`${id} ${job.state}`)) return;
    handled.current.add(`${id} ${job.state}`);
    // If this fails, the review stays on show with its own button.
    if (job.state === "review" && isCorrection && onlyAddsRows(job)) jobs.confirm(id).catch(() => undefined);
    if (job.state !== "done") return;
    if (onDone) return onDone(job.name);
    // A correction replaces what its batch has just imported.
    if (!imported.some(({ kind, name }) => kind === job.kind && name === job.name))
      imported.push({
        kind: job.kind,
        name: job.name,
        currency: job.report?.currency,
        isNew: !job.report?.changes,
        brands: job.report?.overture?.brands,
      });
    onImported(imported);
  });
  useEffect(() => {
    for (const each of own) for (const job of jobs.list) if (job.id === each.id) follow(each, job);
  }, [own, jobs.list]);

  return {
    beginBatch() {
      batch.current = [];
    },
    add: (id, traits) => setOwn((all) => [...all, { id, batch: batch.current, ...traits }]),
  };
}
