import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { fetchJson } from "./fetch-json";

/**
 * Reads a route whose answer is fixed by `body`, and waits while `body` is undefined. The last
 * answer stays until the next arrives, and a superseded request is aborted, which ends its query.
 */
export function useRouteQuery<Value>(path: string, body: object | undefined): UseQueryResult<Value> {
  return useQuery<Value>({
    queryKey: [path, body],
    queryFn: ({ signal }) => fetchJson<Value>(path, body, signal),
    enabled: body !== undefined,
    placeholderData: body && keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 15_000,
  });
}
