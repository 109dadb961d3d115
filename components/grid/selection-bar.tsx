import { type ReactNode, useMemo } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { formatCount } from "@/lib/format";
import type { GridView } from "@/lib/grid";
import { billboardRef } from "@/lib/search-result";
import { useOperation } from "../data/use-operation";
import { listMarks, MARKS, nameMark } from "../plan/billboard-choices";
import { isCurrent } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import type { Mark } from "./choices";
import { RepriceMenu } from "./reprice-menu";
import type { RowContext } from "./use-row-context";
import type { Selection } from "./use-selection";

const LIFTS: Record<string, string> = { Pin: "Unpin", Ban: "Unban", Reject: "Restore", Approve: "Unapprove" };

export interface SelectionBarProps {
  selection: Selection;
  planner: Planner;
  context: RowContext;
  /** What the grid lists, if that is only some of the rows. */
  view: GridView | undefined;
}

/** The actions take every selected row, so the bar says when some are hidden. */
function useHiddenNote({ billboards }: Selection, view: GridView | undefined): string {
  const shown = useOperation("gridSelection", view);
  if (!view) return "";
  if (shown.error) return ", some perhaps hidden";
  if (!shown.data || !isCurrent(shown)) return "";
  const hidden = billboards.size - shown.data.filter((row) => billboards.has(billboardRef(row))).length;
  return hidden > 0 ? `, ${formatCount(hidden)} of them hidden` : "";
}

export function SelectionBar({ selection, planner, context, view }: SelectionBarProps): ReactNode {
  const billboards = useMemo(() => [...selection.billboards.values()], [selection.billboards]);
  const actions = useMemo(
    () =>
      listMarks(!!context.added).map((kind: Mark) => {
        // Only what was sent can be approved.
        const rows = billboards.filter((row) => kind !== "approve" || !context.added?.has(qualifiedId(row)));
        const isOn = rows.length > 0 && rows.every((row) => context.choices.has(kind, row));
        return { kind, isOn, names: [...new Set(rows.map(qualifiedId))] };
      }),
    [billboards, context],
  );
  const hiddenNote = useHiddenNote(selection, view);
  const repeats = billboards.length - (actions.at(-1)?.names.length ?? 0);
  return (
    <fieldset aria-label="Selection" className="flex min-w-0 flex-wrap items-center gap-1.5 lg:shrink-0">
      <span role="status" className="mr-1 font-semibold whitespace-nowrap">
        {formatCount(billboards.length)} selected<span className="text-warn">{hiddenNote}</span>
      </span>
      {actions.map(({ kind, isOn, names }) => {
        const { Icon, effect } = MARKS[kind];
        const verb = nameMark(kind, context.isRevision);
        return (
          <button
            key={kind}
            type="button"
            className="button h-7 px-2"
            title={isOn ? undefined : `In a plan: ${effect}`}
            disabled={names.length === 0}
            onClick={() => planner.mark(kind, names, !isOn)}
          >
            <Icon className="size-3.5 max-sm:hidden" /> {isOn ? LIFTS[verb] : verb}
          </button>
        );
      })}
      <RepriceMenu billboards={billboards} planner={planner} context={context} />
      <button type="button" className="link min-h-7 px-1.5" onClick={() => selection.replace([])}>
        Clear
      </button>
      {repeats > 0 && <span className="text-muted">Rows that repeat an id share each choice.</span>}
    </fieldset>
  );
}
