import { CircleCheck, Download } from "lucide-react";
import type { ReactNode } from "react";
import { getNoun } from "@/lib/dataset";
import { counted } from "@/lib/format";
import { type ImportReport, importNotes } from "@/lib/import-report";
import { Notice } from "../ui/notice";
import { downloadLink } from "./dataset-links";
import { RejectionList } from "./rejection-list";

export function ImportOutcome({ report, onDone }: { report: ImportReport; onDone(): void }): ReactNode {
  return (
    <div className="space-y-3">
      <p role="status" className="flex items-center gap-2 text-sm font-medium text-good">
        <CircleCheck /> Imported {counted(report.imported, getNoun(report))} as “{report.name}”.
      </p>
      <ul className="list-disc space-y-1 pl-6 text-muted empty:hidden">
        {importNotes(report).map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      {report.rejected > 0 && (
        <Notice>
          <p className="font-semibold">{counted(report.rejected, "row")} rejected</p>
          <RejectionList rejections={report.rejections} total={report.rejected} shown={8} />
          <a className="button text-ink" href={downloadLink("rejects", report)} download>
            <Download /> Download the rejected rows
          </a>
        </Notice>
      )}
      <div className="flex justify-end">
        <button type="button" className="button button-primary" ref={(button) => button?.focus()} onClick={onDone}>
          Done
        </button>
      </div>
    </div>
  );
}
