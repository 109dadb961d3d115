import type { ReactNode } from "react";
import type { Choices } from "@/lib/change-options";
import { counted, formatCount } from "@/lib/format";
import type { ImportPreview } from "@/lib/import-preview";
import { Notice } from "../ui/notice";
import { getOwner, OWNER_FIELDS, type Task } from "./import-task";
import { PreviewMap } from "./preview-map";
import { RejectionList } from "./rejection-list";
import { StoredRows } from "./stored-rows";

interface PreviewFindingsProps {
  task: Task;
  preview: ImportPreview;
  onChoose(change: Choices): void;
}

/** What the previewed rows come to. */
export function PreviewFindings({ task, preview, onChoose }: PreviewFindingsProps): ReactNode {
  const { points, firstRows = [], rejections, isWhole, reading } = preview;
  const { kind } = task;
  const ownerField = OWNER_FIELDS[kind];
  const rows = reading?.columns[ownerField]
    ? firstRows
    : firstRows.map((row) => ({ ...row, [ownerField]: getOwner(task)?.trim() ?? "" }));
  const missing = [!reading?.columns.cost && "cost", !reading?.columns.reach && "audience"].filter(Boolean);
  return (
    <>
      {kind === "billboards" && missing.length > 0 && (
        <Notice>
          <p>
            No {missing.join(" or ")} column is chosen, so {missing.length > 1 ? "both" : `each ${missing[0]}`} will be
            unknown. If the file has one, choose it under Columns.
          </p>
        </Notice>
      )}
      <div className="space-y-1 text-muted">
        <p>
          {isWhole ? "" : "From the start of the file, "}
          <strong className="font-semibold text-ink">{counted(points.length, "row")} can be imported</strong>
          {rejections.length > 0 && ` and ${formatCount(rejections.length)} will be rejected`}.
        </p>
        <RejectionList rejections={rejections} total={rejections.length} shown={3} onRemedy={onChoose} />
      </div>
      <StoredRows kind={kind} rows={rows} currency={reading?.currency ?? ""} />
      <PreviewMap points={points} />
    </>
  );
}
