import { type ReactNode, useMemo } from "react";
import type { Choices } from "@/lib/change-options";
import { counted, formatCount } from "@/lib/format";
import { ROLE_LABELS } from "@/lib/import-options";
import { type ImportPreview, isAwaited } from "@/lib/import-preview";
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

const MISSING = [
  { role: "cost", text: "No cost column, so these billboards will have no price." },
  { role: "reach", text: "No audience column, so weekly impressions will be unknown." },
] as const;

/** A summary of the previewed rows. */
export function PreviewFindings({ task, preview, onChoose }: PreviewFindingsProps): ReactNode {
  const { points, firstRows = [], rejections, isWhole, reading } = preview;
  const { kind } = task;
  const placed = useMemo(() => points.filter((point) => !isAwaited(point)), [points]);
  const owner = getOwner(task)?.trim();
  const rows = owner === undefined ? firstRows : firstRows.map((row) => ({ ...row, [OWNER_FIELDS[kind]]: owner }));
  const missing = kind === "billboards" ? MISSING.filter(({ role }) => !reading?.columns[role]) : [];
  return (
    <>
      {missing.length > 0 && (
        <Notice>
          {missing.map(({ role, text }) => (
            <p key={role}>
              {text} If the file has one, choose it as {ROLE_LABELS[role]}.
            </p>
          ))}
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
      {(placed.length > 0 || points.length === 0) && <PreviewMap points={placed} />}
    </>
  );
}
