import { type ReactNode, useMemo } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { formatCount } from "@/lib/format";
import { listMarks, MARKS, nameMark } from "../plan/billboard-choices";
import type { Planner } from "../plan/use-planner";
import type { Mark } from "./choices";
import { RepriceMenu } from "./reprice-menu";
import type { Look } from "./use-look";
import type { Selection } from "./use-selection";

const LIFTS: Record<string, string> = { Pin: "Unpin", Ban: "Unban", Reject: "Restore", Approve: "Unapprove" };

export function SelectionBar({
  selection,
  planner,
  look,
}: {
  selection: Selection;
  planner: Planner;
  look: Look;
}): ReactNode {
  const billboards = useMemo(() => [...selection.billboards.values()], [selection.billboards]);
  const actions = useMemo(
    () =>
      listMarks(!!look.added).map((kind: Mark) => {
        // Only what was sent can be approved.
        const rows = billboards.filter((row) => kind !== "approve" || !look.added?.has(qualifiedId(row)));
        const isOn = rows.length > 0 && rows.every((row) => look.choices.has(kind, row));
        return { kind, isOn, names: [...new Set(rows.map(qualifiedId))] };
      }),
    [billboards, look],
  );
  const repeats = billboards.length - (actions.at(-1)?.names.length ?? 0);
  return (
    <fieldset aria-label="Selection" className="flex min-w-0 flex-wrap items-center gap-1.5 lg:shrink-0">
      <span role="status" className="mr-1 font-semibold whitespace-nowrap">
        {formatCount(billboards.length)} selected
      </span>
      {actions.map(({ kind, isOn, names }) => {
        const { Icon, effect } = MARKS[kind];
        const verb = nameMark(kind, look.isRevision);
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
      <RepriceMenu billboards={billboards} planner={planner} look={look} />
      <button type="button" className="link min-h-7 px-1.5" onClick={() => selection.replace([])}>
        Clear
      </button>
      {repeats > 0 && <span className="text-muted">Rows that repeat an id share each choice.</span>}
    </fieldset>
  );
}
