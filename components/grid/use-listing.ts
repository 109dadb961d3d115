import { hashKey } from "@tanstack/react-query";
import { useDeferredValue, useMemo } from "react";
import { GRID_PAGE, type GridRow, type GridView } from "@/lib/grid";
import { computeCpm } from "@/lib/score";
import { useOperation } from "../data/use-operation";
import type { Planner } from "../plan/use-planner";
import type { Search } from "../search/use-search";
import type { GridTotal } from "./columns";
import type { Columns } from "./use-columns";
import type { Listing } from "./use-pages";

export interface CountedListing extends Listing {
  count: number;
  /** Undefined until it is first known. */
  total: GridTotal | undefined;
  /** The total is that of the listing before. */
  isCounting: boolean;
  /** The address asks for other rows, which are on their way. */
  isBehind: boolean;
  error: Error | null;
  /** When `subject` changes, the grid goes to `row`. */
  opening: { subject: string; row: number };
}

function readWholeTotal({ totals: { data } }: Search, { isWanted, plan }: Planner): GridTotal | undefined {
  if (!isWanted)
    return data && { billboards: data.matched, spend: data.cost, impressions: data.weeklyImpressions, cpm: data.cpm };
  return (
    plan && {
      billboards: plan.billboardCount,
      spend: plan.cost,
      setup: plan.setupCost,
      impressions: plan.impressions || null,
      cpm: plan.cpm ?? null,
    }
  );
}

/** What the grid lists and how many rows that is, from what the screen already has where it can be. */
export function useListing(search: Search, planner: Planner, view: GridView, columns: Columns): CountedListing {
  // Drawing the rows again would make a click on a header one long task.
  const sort = useDeferredValue(columns.sort);
  const isPlan = "plan" in view.source;
  const isNarrowed = !!view.find || !!view.group;
  const narrowed = useOperation("gridSubtotals", isNarrowed ? view : undefined);
  const whole = readWholeTotal(search, planner);
  const total = isNarrowed ? narrowed.data?.total : whole;
  const isCounting = !total || (isNarrowed ? narrowed.isPlaceholderData : !isPlan && search.totals.isPlaceholderData);

  const answer = isPlan ? undefined : search.answer;
  const ranked = answer?.ranking.billboards;
  const rows = useMemo(() => ranked?.map((row): GridRow => ({ ...row, cpm: computeCpm(row), extra: {} })), [ranked]);
  const offset = answer?.request.offset ?? 0;
  const given =
    rows && !isNarrowed && sort.column === "rank" && !sort.isDescending
      ? { page: offset / GRID_PAGE, rows, isWhole: columns.shown.every((column) => typeof column.sort === "string") }
      : undefined;

  // Until the rows are counted, the old ones keep their room, and the ranking's page shows how many there are at least.
  const stated = (total ?? whole)?.billboards ?? 0;
  const least = rows?.length && !isNarrowed ? offset + rows.length : 0;
  const isLastPage = !!rows && !isNarrowed && rows.length < GRID_PAGE && (least > 0 || offset === 0);
  return {
    request: { ...view, sort },
    dependsOn: isPlan ? search.datasets?.map(({ name }) => name) : undefined,
    given,
    count: isLastPage ? least : Math.max(least, stated),
    total,
    isCounting: isCounting && !narrowed.error && (isPlan || !search.totals.error),
    isBehind: hashKey([sort]) !== hashKey([columns.sort]) || (isPlan ? !planner.isShown : search.isStale),
    error: narrowed.error,
    // A plan is solved again after each pin or price, and the user is still at work on the same rows.
    opening: { subject: hashKey([answer?.request, view.find, view.group, sort]), row: offset },
  };
}
