import { skipToken, useQueries } from "@tanstack/react-query";
import PQueue from "p-queue";
import { useEffect } from "react";
import type { Dataset } from "@/lib/dataset";
import type { UploadReceipt } from "@/lib/import-preview";
import { callOperation } from "../data/call-operation";
import type { Draft, Task } from "./import-task";
import { uploadFile } from "./upload-file";
import type { ImportJobs } from "./use-import-jobs";

/** A browser has six connections to a server, and previews need some of them. */
const uploading = new PQueue({ concurrency: 2 });
const KEPT_WHILE_SHOWN = { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 };

/** Uploads and previews each draft. One whose job has been taken off the list is left out. */
export function useTasks(
  drafts: Draft[],
  jobs: ImportJobs,
  datasets: Dataset[],
  onSent: (key: number, share: number) => void,
): Task[] {
  function send(key: number, source: File | Dataset, signal: AbortSignal): Promise<UploadReceipt> {
    if (source instanceof File)
      return uploading.add(() => uploadFile(source, (share) => onSent(key, share), signal), { signal });
    return callOperation("reopenDataset", { kind: source.kind, name: source.id }, { signal });
  }
  const uploads = useQueries({
    queries: drafts.map(({ key, source }) => ({
      queryKey: ["upload", key],
      queryFn: source ? ({ signal }: { signal: AbortSignal }) => send(key, source, signal) : skipToken,
      refetchOnWindowFocus: false,
      ...KEPT_WHILE_SHOWN,
    })),
  });
  useLeaveWarning(drafts.some(({ source }, at) => source instanceof File && uploads[at]?.isFetching));

  const uploaded = drafts.map((draft, at) => {
    const { data: receipt, error = null } = uploads[at] ?? {};
    const kind = draft.options.kind ?? receipt?.kind ?? "billboards";
    const replaces = datasets.find((dataset) => dataset.kind === kind && dataset.name === draft.name.trim());
    return { ...draft, kind, upload: receipt?.upload, error, replaces };
  });
  const previews = useQueries({
    queries: uploaded.map(({ key, upload, kind, options, replaces, jobId }) => {
      // Only a name that is taken can change the preview, so typing another asks nothing.
      const input = upload && { upload, options: { map: {}, ...options, kind }, name: replaces?.name };
      return {
        queryKey: ["previewUpload", key, input],
        queryFn: input
          ? ({ signal }: { signal: AbortSignal }) => callOperation("previewUpload", input, { signal })
          : skipToken,
        enabled: !!input && !jobId,
        ...KEPT_WHILE_SHOWN,
      };
    }),
  });

  return uploaded
    .map((task, at) => ({
      ...task,
      preview: previews[at]?.data ?? task.lastPreview,
      isLoading: !!(uploads[at]?.isFetching || previews[at]?.isFetching),
      error: task.error ?? previews[at]?.error ?? null,
      job: jobs.list.find(({ id }) => id === task.jobId),
    }))
    .filter(({ job, jobId, isSending }) => job || !jobId || isSending);
}

function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const warn = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}
