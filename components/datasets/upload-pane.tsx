import type { ReactNode } from "react";
import { FailureNotice } from "../ui/failure-notice";
import { ProgressBar } from "../ui/progress-bar";
import { ImportPane } from "./import-pane";
import type { Task } from "./import-task";
import { useImporter } from "./importer-context";

export function UploadPane({ task }: { task: Task }): ReactNode {
  const { tasks, remove, resend } = useImporter().imports;
  const { error, source, upload, sent } = task;
  const isSending = source instanceof File && !upload && sent < 1;
  return (
    <ImportPane
      actions={
        <>
          <button type="button" className="button" onClick={() => remove([task])}>
            {tasks.length > 1 ? "Leave out" : "Cancel"}
          </button>
          {error && (
            <button type="button" className="button" onClick={() => resend(task)}>
              Try again
            </button>
          )}
        </>
      }
    >
      <FailureNotice error={error} />
      {!error && (
        <>
          <p role="status">{isSending ? "Sending the file. Keep this page open until it has arrived." : "Reading…"}</p>
          <ProgressBar label="Upload progress" share={sent} />
        </>
      )}
    </ImportPane>
  );
}
