import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { ImportOptions } from "@/lib/import-options";
import type { ImportEvent, UploadReceipt } from "@/lib/import-preview";
import type { ImportReport } from "@/lib/import-report";
import { fetchJson, messageOf } from "../data/fetch-json";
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
  useEffect(
    () => () => void (upload && fetchJson("/api/uploads", { upload }, undefined, "DELETE").catch(() => undefined)),
    [upload],
  );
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
      const onEvent = (next: ImportEvent): void => {
        setEvent(next);
        if ("report" in next) onImported(next.report);
      };
      runImport(upload, options, onEvent, signal)
        .catch((error) => signal.aborted || setEvent({ obstacle: { message: messageOf(error), code: "unavailable" } }))
        .finally(() => queryClient.invalidateQueries({ queryKey: ["datasets"] }));
    },
    cancel() {
      running.current?.abort();
      setEvent(undefined);
    },
  };
}
