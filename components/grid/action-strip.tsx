import { X } from "lucide-react";
import type { ReactNode } from "react";
import { toRefusal } from "../data/failures";
import type { Planner } from "../plan/use-planner";
import { SelectionBar, type SelectionBarProps } from "./selection-bar";
import type { Selection } from "./use-selection";

export const hasActions = ({ billboards, error, isPending }: Selection, { news }: Planner): boolean =>
  billboards.size > 0 || isPending || !!error || !!news;

/** What can be done with the selection, and what was done last, with its Undo. */
export function ActionStrip(props: SelectionBarProps): ReactNode {
  const { selection, planner } = props;
  const { news, undo, redo } = planner;
  const refusal = selection.error ? toRefusal(selection.error).message : news?.kind === "refused" && news.text;
  const text = news && (news.kind === "undone" ? `Undone: ${news.text}` : news.text);
  const dismiss = (): void => (selection.error ? selection.tick([], true) : planner.dismissNews());
  return (
    <div className="flex min-w-0 grow items-center gap-x-3 gap-y-1 text-xs max-lg:flex-wrap">
      {selection.billboards.size > 0 && <SelectionBar {...props} />}
      {selection.isPending && (
        <span aria-busy className="text-muted">
          Selecting…
        </span>
      )}
      <div className="ml-auto flex min-w-0 items-center gap-1">
        <span role="status" className="truncate" title={text}>
          {!refusal && text}
        </span>
        {refusal ? (
          <span role="alert" className="text-warn">
            {refusal}
          </span>
        ) : (
          news &&
          (
            [
              ["Undo", undo, "Ctrl+Z"],
              ["Redo", redo, "Ctrl+Shift+Z"],
            ] as const
          ).map(
            ([label, act, keys]) =>
              act && (
                <button key={label} type="button" className="link min-h-7 shrink-0 px-1.5" title={keys} onClick={act}>
                  {label}
                </button>
              ),
          )
        )}
        {(refusal || news) && (
          <button type="button" className="icon-button" aria-label="Dismiss" onClick={dismiss}>
            <X className="size-3.5" />
          </button>
        )}
      </div>
    </div>
  );
}
