import type { SearchRequest } from "@/lib/search-request";
import type { SearchResult } from "@/lib/search-result";
import { queryRanking } from "./query-ranking";
import { queryTotals } from "./query-totals";
import { resolveScope } from "./resolve-scope";

/** Totals and ranking together. The screen asks for them separately, so that the list need not wait for totals. */
export async function search(request: SearchRequest, signal?: AbortSignal): Promise<SearchResult> {
  const scope = await resolveScope(request, signal);
  const [totals, { billboards, ...ranking }] = await Promise.all([queryTotals(scope), queryRanking(scope, request)]);
  return { ...totals, ...ranking, billboards };
}
