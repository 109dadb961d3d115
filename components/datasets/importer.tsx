import { FileUp } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useRef, useState } from "react";
import type { DatasetRef } from "@/lib/dataset";
import { FailureNotice } from "../ui/failure-notice";
import { Modal } from "../ui/modal";
import { ImportForm } from "./import-form";
import { useUpload } from "./use-import";

interface Job {
  id: number;
  file: File;
  replacing: DatasetRef | undefined;
}

const ChooseFile = createContext<(replacing?: DatasetRef) => void>(() => undefined);

/** Opens the file chooser, for a new dataset or to replace one. */
export const useChooseFile = (): ((replacing?: DatasetRef) => void) => use(ChooseFile);

/** Takes files that are dropped, pasted or chosen anywhere inside it, and walks through them one by one. */
export function Importer({
  onImported,
  children,
}: {
  onImported?(dataset: DatasetRef): void;
  children: ReactNode;
}): ReactNode {
  const [jobs, setJobs] = useState<Job[]>([]);
  const [isDragging, setIsDragging] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const target = useRef<DatasetRef>(undefined);
  const add = (files: Iterable<File>, replacing?: DatasetRef): void => {
    const added = [...files].map((file) => ({ id: Math.random(), file, replacing }));
    setJobs((waiting) => [...waiting, ...added]);
  };

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop") add(event.dataTransfer.files);
  });
  const onPaste = useEffectEvent(({ target: focused, clipboardData }: ClipboardEvent) => {
    if (
      !clipboardData ||
      (focused instanceof Element && focused.matches("input[type=text], input:not([type]), textarea"))
    )
      return;
    // A spreadsheet offers a picture of the rows too, so text comes first.
    const text = clipboardData.getData("text/plain");
    add(/[\t\n]/.test(text.trim()) ? [new File([text], "Pasted rows")] : clipboardData.files);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, (event) => onDrag(event), listening);
    window.addEventListener("paste", (event) => onPaste(event), listening);
    return () => listening.abort();
  }, []);

  const [job] = jobs;
  return (
    <ChooseFile
      value={(replacing) => {
        target.current = replacing;
        input.current?.click();
      }}
    >
      {children}
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          add(currentTarget.files ?? [], target.current);
          currentTarget.value = "";
        }}
      />
      {isDragging && (
        <div className="pointer-events-none fixed inset-3 z-50 grid place-content-center justify-items-center gap-2 rounded-2xl border-2 border-dashed border-accent bg-panel/85 text-lg font-semibold text-accent">
          <FileUp className="size-8" /> Drop billboards or places
        </div>
      )}
      {job && (
        <ImportDialog
          key={job.id}
          job={job}
          onImported={(dataset) => onImported?.(dataset)}
          onClose={() => setJobs((waiting) => waiting.filter((other) => other !== job))}
        />
      )}
    </ChooseFile>
  );
}

function ImportDialog({
  job,
  onImported,
  onClose,
}: {
  job: Job;
  onImported(dataset: DatasetRef): void;
  onClose(): void;
}): ReactNode {
  const { receipt, progress, error } = useUpload(job.file, job.id);
  return (
    <Modal title={`Import ${job.file.name}`} onClose={onClose} className="min-w-[min(28rem,calc(100vw-1rem))]">
      <FailureNotice error={error} />
      {!error && !receipt && (
        <progress aria-label="Upload progress" className="w-full" value={progress < 1 ? progress : undefined} />
      )}
      {receipt && (
        <ImportForm
          receipt={receipt}
          fileName={job.file.name}
          replacing={job.replacing}
          onImported={onImported}
          onClose={onClose}
        />
      )}
    </Modal>
  );
}
