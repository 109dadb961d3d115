import type { ReactNode } from "react";
import type { Choices } from "@/lib/change-options";
import { type Dataset, getNoun } from "@/lib/dataset";
import { counted, formatCount, formatMoney } from "@/lib/format";
import type { ImportChanges, ImportReport } from "@/lib/import-report";
import { Figure } from "../ui/figure";
import { Notice } from "../ui/notice";
import { ImportNotes } from "./import-outcome";
import { RejectionList } from "./rejection-list";

const LABELS = { new: "New", gone: "Gone", repriced: "Repriced", moved: "Moved" };
const CHANGES = Object.keys(LABELS) as (keyof typeof LABELS)[];
const SHOWN_NOTES = 50;

interface ImportReviewProps {
  report: ImportReport;
  old: Dataset | undefined;
  isBusy: boolean;
  /** Absent once the page that sent the file has gone. */
  onRemedy: ((remedy: Choices) => void) | undefined;
}

/** What replacing a dataset would change, before it does. */
export function ImportReview({ report, old, isBusy, onRemedy }: ImportReviewProps): ReactNode {
  const { changes, kind, name, imported, rejected } = report;
  const kinds = CHANGES.filter((change) => kind === "billboards" || change !== "repriced");
  return (
    <>
      <p role="status" className="text-sm font-medium">
        Replace “{name}” with {counted(imported, getNoun(report))}?{" "}
        <span className="font-normal text-muted">
          {old && `It has ${formatCount(old.rows)} now. `}Nothing has changed yet.
        </span>
      </p>
      {changes && (
        <>
          <dl className="grid auto-cols-fr grid-flow-col gap-2 rounded-lg bg-sunken px-3 py-2">
            {kinds.map((change) => (
              <Figure key={change} label={LABELS[change]} value={formatCount(changes[change])} />
            ))}
          </dl>
          <EditNotes notes={changes.editsLost} fate="will be lost" />
          <EditNotes notes={changes.editsOverFile} fate="will cover a change in the file" />
          {changes.editsCarried > 0 && (
            <p>Your edits to {counted(changes.editsCarried, getNoun(report))} are carried forward.</p>
          )}
          <ChangedRows changes={changes} before={old?.currency ?? report.currency} after={report.currency} />
        </>
      )}
      <ImportNotes report={report} />
      {rejected > 0 && (
        <Notice>
          <p className="font-semibold">{counted(rejected, "row")} will be rejected</p>
          <fieldset disabled={isBusy} className="min-w-0">
            <RejectionList rejections={report.rejections} total={rejected} shown={3} onRemedy={onRemedy} />
          </fieldset>
          {!onRemedy && report.rejections.some(({ remedy }) => remedy) && (
            <p className="text-xs">Once the dataset is replaced, you can take such rows in with one click.</p>
          )}
        </Notice>
      )}
    </>
  );
}

function EditNotes({ notes, fate }: { notes: ImportChanges["editsLost"]; fate: string }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice>
      <p className="font-semibold">
        {counted(notes.length, "edit")} {fate}
      </p>
      <ul className="space-y-1 text-xs">
        {notes.slice(0, SHOWN_NOTES).map(({ id, note }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: ids can repeat
          <li key={at}>
            <span className="font-semibold">{id}:</span> {note}
          </li>
        ))}
        {notes.length > SHOWN_NOTES && <li>…and {formatCount(notes.length - SHOWN_NOTES)} more.</li>}
      </ul>
    </Notice>
  );
}

/** `before` and `after` are the currencies. */
function ChangedRows({ changes, before, after }: { changes: ImportChanges; before: string; after: string }): ReactNode {
  const { examples } = changes;
  if (examples.length === 0) return null;
  const unlisted = CHANGES.reduce((sum, change) => sum + changes[change], -examples.length);
  const hasCosts = examples.some(({ costBefore, costAfter }) => costBefore || costAfter);
  const showCost = (cost: number | null | undefined, currency: string): string =>
    cost === undefined ? "" : cost === null ? "Unknown" : formatMoney(cost, currency);
  return (
    <table aria-label="Changed rows" className="rows-table w-full">
      <thead>
        <tr>
          <th>Change</th>
          <th className="w-full">Id and name</th>
          {hasCosts && <th className="text-right">Cost before</th>}
          {hasCosts && <th className="text-right">After</th>}
        </tr>
      </thead>
      <tbody>
        {examples.map(({ change, id, name, costBefore, costAfter }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: ids can repeat
          <tr key={at}>
            <td>{LABELS[change]}</td>
            <td className="max-w-0 truncate" title={`${id} ${name}`}>
              <span className="font-medium">{id}</span> <span className="text-muted">{name}</span>
            </td>
            {hasCosts && <td className="text-right text-muted">{change !== "new" && showCost(costBefore, before)}</td>}
            {hasCosts && <td className="text-right">{change !== "gone" && showCost(costAfter, after)}</td>}
          </tr>
        ))}
        {unlisted > 0 && (
          <tr>
            <td colSpan={hasCosts ? 4 : 2} className="text-muted">
              …and {formatCount(unlisted)} more.
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
