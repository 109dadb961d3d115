import { hashKey, useQueries, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { GRID_PAGE, type GridRow, type GridSort, type GridView } from "@/lib/grid";
import { callOperation } from "../data/call-operation";

const KEPT_PAGES = 30;
/** The next page is asked for this many rows before it shows. */
const AHEAD = 15;

/** What a grid lists. */
export interface Listing {
  request: GridView & { sort: GridSort };
  /** What its rows depend on besides: a plan gives its datasets the names that they have today. */
  dependsOn: unknown;
  /** A page that the ranking has already given. It is not whole if a column of the file is shown. */
  given: { page: number; rows: GridRow[]; isWhole: boolean } | undefined;
}

export interface Pages {
  getRow(index: number): GridRow | undefined;
  /** The index of a row that has been loaded. */
  findRow(isSought: (row: GridRow) => boolean): number | undefined;
  isLoading: boolean;
  /** The rows are those of the listing before. */
  isOld: boolean;
  error: Error | null;
  retry(): void;
}

const toPage = (index: number): number => Math.floor(index / GRID_PAGE);

/** Fetches the pages that hold the `drawn` rows, unless scrolling. A request for a page that is left is aborted. */
export function usePages(
  { request, dependsOn, given }: Listing,
  drawn: number[],
  count: number,
  isScrolling: boolean,
): Pages {
  const client = useQueryClient();
  const key = ["gridPage", request, dependsOn];
  const [first = 0, last = first] = [drawn[0], drawn.at(-1)];
  const [from, to] = [toPage(Math.max(0, first - AHEAD)), toPage(Math.max(0, Math.min(count - 1, last + AHEAD)))];
  const near = Array.from({ length: Math.max(1, to - from + 1) }, (_, index) => from + index);
  const asked = near.filter((page) => drawn.length > 0 && !(given?.isWhole && given.page === page));
  const queries = useQueries({
    queries: asked.map((page) => ({
      queryKey: [...key, page],
      queryFn: ({ signal }: { signal: AbortSignal }) =>
        callOperation("gridPage", { ...request, offset: page * GRID_PAGE }, { signal }),
      enabled: !isScrolling,
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 120_000,
      structuralSharing: false,
    })),
  });
  const pages = new Map(given && [[given.page, given.rows]]);
  for (const [index, { data }] of queries.entries()) if (data) pages.set(asked[index] as number, data);

  const listing = hashKey(key);
  const before = useRef({ listing, pages });
  const isOld = before.current.listing !== listing && drawn.some((index) => !pages.has(toPage(index)));
  const shown = isOld ? before.current.pages : pages;
  useEffect(() => {
    if (!isOld) before.current = { listing, pages };
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these leaves pages behind
  useEffect(() => {
    const cache = client.getQueryCache();
    const idle = cache.findAll({ queryKey: ["gridPage"], predicate: (query) => query.getObserversCount() === 0 });
    idle.sort((a, b) => b.state.dataUpdatedAt - a.state.dataUpdatedAt);
    for (const query of idle.slice(KEPT_PAGES)) cache.remove(query);
  }, [client, listing, from, to]);

  const getRow: Pages["getRow"] = (index) => shown.get(toPage(index))?.[index % GRID_PAGE];
  return {
    getRow,
    findRow(isSought) {
      const kept = client
        .getQueriesData<GridRow[]>({ queryKey: key })
        .map(([at, rows]) => [at.at(-1) as number, rows] as const);
      for (const [page, rows] of [...pages, ...kept]) {
        const index = rows?.findIndex(isSought) ?? -1;
        if (index >= 0) return page * GRID_PAGE + index;
      }
    },
    isLoading: queries.some(({ isPending }) => isPending),
    isOld,
    error: queries.find(({ error }) => error)?.error ?? null,
    retry() {
      for (const query of queries) if (query.error) void query.refetch();
    },
  };
}
