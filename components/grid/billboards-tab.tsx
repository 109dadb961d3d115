import { useIsFetching } from "@tanstack/react-query";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { explainNoMatch } from "@/lib/explain-no-match";
import type { GridView, Grouping } from "@/lib/grid";
import { useOperation } from "../data/use-operation";
import type { Planner } from "../plan/use-planner";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { FailureNotice } from "../ui/failure-notice";
import { LeftOutMatches } from "../why/left-out-matches";
import { BillboardGrid } from "./billboard-grid";
import { SubtotalTable } from "./subtotal-table";
import type { Columns } from "./use-columns";
import { useListing } from "./use-listing";
import type { RowContext } from "./use-row-context";
import type { Selection } from "./use-selection";

interface TabProps {
  search: Search;
  planner: Planner;
  focus: Focus;
  selection: Selection;
  view: GridView;
  columns: Columns;
  context: RowContext;
}

export function GridNote({ children, isBusy }: { children: ReactNode; isBusy?: boolean }): ReactNode {
  return (
    <p aria-busy={isBusy} className="px-4 py-5 text-center wrap-anywhere text-muted">
      {children}
    </p>
  );
}

function explainEmpty({ answer, totals }: Search, { find, group, source }: GridView): string {
  if (find) return `No row${group ? " of this group" : ""} has “${find}”.`;
  if (group) return "This group has no billboard now.";
  if (answer && totals.data?.matched === 0 && !totals.isPlaceholderData)
    return explainNoMatch(answer.request, { ...totals.data, places: answer.ranking.places });
  return "plan" in source ? "This plan buys no billboard." : "No billboard matches.";
}

/** The rows, and below them the billboards that have the text sought but are left out. */
export function BillboardsTab({ search, planner, focus, selection, view, columns, context }: TabProps): ReactNode {
  const listing = useListing(search, planner, view, columns);
  const [isOpen, setOpen] = useState(false);
  const isSeeking = useIsFetching({ queryKey: ["leftOut"] }) > 0;
  const isEmpty = listing.count === 0;
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  if (listing.error) return <FailureNotice error={listing.error} className="m-3" />;
  const leftOut = view.find && <LeftOutMatches search={search} planner={planner} focus={focus} find={view.find} />;
  if (isEmpty)
    return (
      <div className="min-h-0 grow basis-0 overflow-y-auto">
        <GridNote isBusy={listing.isCounting || listing.isBehind || isSeeking}>
          {listing.isCounting ? "Working…" : explainEmpty(search, view)}
          {!listing.isCounting && isSeeking && " Looking among the other billboards…"}
        </GridNote>
        {leftOut}
      </div>
    );
  return (
    <>
      <BillboardGrid key={String(context.isPlan)} {...{ listing, columns, context, focus, selection }} />
      {leftOut && (
        <>
          <button
            type="button"
            aria-expanded={isOpen}
            className="flex h-7 shrink-0 items-center gap-1 border-t border-line px-2 text-left text-xs text-muted -outline-offset-2 hover:text-ink"
            onClick={() => setOpen(!isOpen)}
          >
            <Chevron className="size-3.5" />
            <span className="truncate">Not here? See what else has “{view.find}”, and why it is left out</span>
          </button>
          {isOpen && (
            <div className="max-h-[45%] shrink-0 overflow-y-auto text-xs">
              {leftOut}
              <div className="hidden only:block">
                <GridNote isBusy={isSeeking}>{isSeeking ? "Looking…" : "No other billboard has this text."}</GridNote>
              </div>
            </div>
          )}
        </>
      )}
    </>
  );
}

interface SubtotalsTabProps extends Pick<TabProps, "search" | "planner" | "view" | "context"> {
  by: Grouping;
  onOpen(label: string): void;
}

export function SubtotalsTab({ search, planner, view, context, by, onOpen }: SubtotalsTabProps): ReactNode {
  const { data, error, isPlaceholderData } = useOperation("gridSubtotals", { ...view, by });
  const isBusy = isPlaceholderData || (context.isPlan ? !planner.isShown : search.isStale);
  if (error) return <FailureNotice error={error} className="m-3" />;
  if (!data?.total.billboards)
    return <GridNote isBusy={!data || isBusy}>{data ? explainEmpty(search, view) : "Adding up…"}</GridNote>;
  return <SubtotalTable subtotals={data} {...{ by, context, isBusy, onOpen }} />;
}
