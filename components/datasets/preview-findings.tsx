import type { ReactNode } from "react";
import { counted, formatCount, formatMoney } from "@/lib/format";
import type { ReadOptions } from "@/lib/import-options";
import type { ImportPreview } from "@/lib/import-preview";
import { type Failure, Refusal } from "@/lib/refusal";
import { FailureNotice } from "../ui/failure-notice";
import { RejectionList } from "./rejection-list";

/** A question gets a button for each answer. */
export function ObstacleNotice({
  obstacle: { message, code, ambiguity },
  onChoose,
}: {
  obstacle: Failure;
  onChoose(options: Partial<ReadOptions>): void;
}): ReactNode {
  return (
    <FailureNotice error={new Refusal(message, code)}>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {ambiguity?.choices.map(({ label, options }) => (
          <button key={label} type="button" className="button text-ink" onClick={() => onChoose(options)}>
            {label}
          </button>
        ))}
      </div>
    </FailureNotice>
  );
}

/** What the previewed rows come to, so that a wrong period or decimal mark shows before the import. */
export function PreviewFindings({
  preview: { points, rejections, isWhole, reading },
}: {
  preview: ImportPreview;
}): ReactNode {
  const first = points.find(({ reach, cost }) => reach !== null || cost !== null);
  const values = [
    first?.reach && `${formatCount(first.reach)} per week`,
    first?.cost && `${formatMoney(first.cost, reading?.currency ?? "")} for four weeks`,
  ].filter(Boolean);
  return (
    <div className="space-y-1 text-muted">
      <p>
        {isWhole ? "" : "From the start of the file, "}
        <strong className="font-semibold text-ink">{counted(points.length, "row")} can be imported</strong>
        {rejections.length > 0 && ` and ${formatCount(rejections.length)} will be rejected`}.{" "}
        {values.length > 0 && `The first reads as ${values.join(", at ")}.`}
      </p>
      <RejectionList rejections={rejections} total={rejections.length} shown={3} />
    </div>
  );
}
