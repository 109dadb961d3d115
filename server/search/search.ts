import type { SearchRequest } from "@/lib/search-request";
import type { SearchResult } from "@/lib/search-result";
import { allOrNone } from "../all-or-none";
import { queryRanking } from "./query-ranking";
import { queryTotals } from "./query-totals";
import { resolveScope } from "./resolve-scope";

/** Totals and ranking together. The screen asks for them separately, so that the list need not wait for totals. */
export async function search(request: SearchRequest, caller?: AbortSignal): Promise<SearchResult> {
  const scope = await resolveScope(request, caller);
  // No map follows, and two joins side by side end sooner than one that is stored first.
  const force = { sharesJoin: false };
  const [totals, { billboards, ...ranking }] = await allOrNone(caller, (signal) => [
    queryTotals(scope, { signal, force }),
    queryRanking(scope, request, { signal, force }),
  ]);
  return { ...totals, ...ranking, billboards };
}
