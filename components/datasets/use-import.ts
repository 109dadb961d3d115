import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { ImportOptions } from "@/lib/import-options";
import type { ImportEvent, UploadReceipt } from "@/lib/import-preview";
import type { ImportReport } from "@/lib/import-report";
import { callOperation } from "../data/call-operation";
import { toRefusal } from "../data/failures";
import { refreshLists } from "../data/use-operation";
import { runImport, uploadFile } from "./transfer";

/** Sends a file to the server, which keeps it for as long as the caller is mounted. */
export function useUpload(
  file: File,
  id: number,
): { receipt: UploadReceipt | undefined; progress: number; error: Error | null } {
  const [progress, setProgress] = useState(0);
  const { data: receipt, error } = useQuery({
    queryKey: ["upload", id],
    queryFn: ({ signal }) => uploadFile(file, setProgress, signal),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const upload = receipt?.upload;
  useEffect(() => () => void (upload && callOperation("discardUpload", { upload }).catch(() => undefined)), [upload]);
  return { receipt, progress, error };
}

interface ImportRun {
  /** The latest event; undefined before a start and after a cancel. */
  event: ImportEvent | undefined;
  start(options: ImportOptions): void;
  cancel(): void;
}

export function useImportRun(upload: string, onImported: (report: ImportReport) => void): ImportRun {
  const queryClient = useQueryClient();
  const [event, setEvent] = useState<ImportEvent>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  return {
    event,
    start(options) {
      running.current = new AbortController();
      const { signal } = running.current;
      setEvent({ progress: 0, rows: 0 });
      async function onEvent(next: ImportEvent): Promise<void> {
        // Until the list has the new dataset, its name may be taken for one that another dataset once had.
        if ("report" in next) await refreshLists(queryClient);
        setEvent(next);
        if ("report" in next) onImported(next.report);
      }
      runImport(upload, options, onEvent, signal)
        .catch((error) => signal.aborted || setEvent({ obstacle: toRefusal(error) }))
        .finally(() => refreshLists(queryClient));
    },
    cancel() {
      running.current?.abort();
      setEvent(undefined);
    },
  };
}
