import type { SearchRequest } from "@/lib/search-request";
import type { SearchResult } from "@/lib/search-result";
import { rankingOf } from "./ranking";
import { resolveScope } from "./resolve-scope";
import { totalsOf } from "./totals";

/** The whole answer at once. The screen asks for its two halves apart, so that the list need not wait. */
export async function search(request: SearchRequest, signal?: AbortSignal): Promise<SearchResult> {
  const scope = await resolveScope(request, signal);
  const [totals, { billboards, ...ranking }] = await Promise.all([totalsOf(scope), rankingOf(scope, request)]);
  return { ...totals, ...ranking, billboards };
}
