import { type ReactNode, use, useMemo } from "react";
import { formatCount } from "@/lib/format";
import type { Planner } from "../plan/use-planner";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";
import { GridSizeButtons } from "../ui/grid-size-buttons";
import { Segmented } from "../ui/segmented";
import { useIsWide } from "../ui/use-media-query";
import { SplitContext } from "../ui/use-split";
import { ActionStrip, hasActions } from "./action-strip";
import { BillboardsTab, GridNote, SubtotalsTab } from "./billboards-tab";
import { ByPlace } from "./by-place/by-place";
import { gatherColumnFacts } from "./columns";
import { ColumnsMenu } from "./columns-menu";
import { FindBox } from "./find-box";
import { PlanLists } from "./plan-lists";
import { nameGroup } from "./subtotal-table";
import { SubtotalsSelect } from "./subtotals-select";
import { useColumns } from "./use-columns";
import { useGridTabs } from "./use-grid-tabs";
import { useGridUrl } from "./use-grid-url";
import { useRowContext } from "./use-row-context";
import { findGridSource, type Selection } from "./use-selection";

export interface GridPanelProps {
  search: Search;
  planner: Planner;
  focus: Focus;
  selection: Selection;
}

/** The matches or the plan, under a toolbar. */
export function GridPanel({ search, planner, focus, selection }: GridPanelProps): ReactNode {
  const [url, change] = useGridUrl();
  const { subtotal: by, group } = url;
  const find = url.find.trim().slice(0, 200);
  const context = useRowContext(search, planner);
  const { isPlan } = context;
  const tabs = useGridTabs(planner, !!(find || by || url.sort));
  const isWide = useIsWide();
  const isFolded = use(SplitContext)?.size === "folded";

  const sample = isPlan ? planner.plan?.billboards : search.answer?.ranking.billboards;
  // biome-ignore lint/correctness/useExhaustiveDependencies: `searched` is a new list each time, and follows from these
  const facts = useMemo(
    () =>
      gatherColumnFacts(
        isPlan,
        search.searched.filter(({ kind }) => kind === "billboards"),
        sample ?? [],
      ),
    [isPlan, sample, search.datasets, search.answer],
  );
  const lastRank = (isPlan ? planner.plan?.billboardCount : search.totals.data?.matched) ?? 0;
  const columns = useColumns({
    facts,
    sort: url.sort,
    onSort: (sort) => change({ sort }),
    frozenWidths: [
      Math.max(60, 34 + 7.5 * formatCount(lastRank).length),
      isWide && !facts.blank.includes("name") ? 200 : 132,
    ],
  });

  const failure = isPlan ? (planner.failure ?? planner.error) : search.error;
  const source = failure ? undefined : findGridSource(search, planner);
  const view = source && { source, find, group: by && group !== null ? { by, label: group } : undefined };
  const shared = { search, planner, focus };
  function drawBody(): ReactNode {
    if (failure) return <GridNote>There is nothing to list. The answer says why.</GridNote>;
    if (!view || (isPlan && !planner.plan))
      return (
        <GridNote>
          {search.request || !search.datasets ? "Working…" : "The billboards that match will be listed here."}
        </GridNote>
      );
    if (tabs.value === "places") return <ByPlace {...shared} find={find} />;
    if (tabs.value !== "billboards") return <PlanLists {...shared} list={tabs.value} />;
    if (by && group === null)
      return <SubtotalsTab {...shared} {...{ by, context }} view={view} onOpen={(label) => change({ group: label })} />;
    return <BillboardsTab {...shared} {...{ selection, view, columns, context }} />;
  }
  const isOnRows = tabs.value === "billboards";
  const strip = hasActions(selection, planner) && (
    <ActionStrip {...{ selection, planner, context }} view={isOnRows && (find || view?.group) ? view : undefined} />
  );
  return (
    <div className="@container flex min-h-0 grow flex-col">
      <div className="flex shrink-0 items-center gap-1.5 border-b border-line px-2 max-lg:flex-wrap max-lg:py-1.5 lg:h-10">
        {/* A folded grid shows only this line, and a lasso on the map still needs its actions. */}
        {(isFolded && strip) || (
          <>
            <Segmented
              label={isPlan ? "Plan lists" : "Lists"}
              {...tabs}
              className={`overflow-x-auto lg:shrink-0 ${isPlan ? "max-sm:w-full" : ""}`}
            />
            {isOnRows && by && group !== null && (
              <span className="flex max-w-48 min-w-0 text-xs">
                <Chip label={nameGroup(by, group)} onRemove={() => change({ group: null })} />
              </span>
            )}
            {isOnRows || tabs.value === "places" ? (
              <FindBox text={url.find} onChange={(text) => change({ find: text })} />
            ) : (
              <span className="grow" />
            )}
            {isOnRows && (
              <>
                <SubtotalsSelect by={by} onChange={(subtotal) => change({ subtotal, group: null })} />
                <ColumnsMenu columns={columns} />
              </>
            )}
          </>
        )}
        <GridSizeButtons />
      </div>
      {drawBody()}
      {!isFolded && strip && (
        <div className="mt-auto flex shrink-0 border-t border-line bg-accent-wash px-3 py-1">{strip}</div>
      )}
    </div>
  );
}
