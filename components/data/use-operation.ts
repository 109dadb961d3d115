import { keepPreviousData, type QueryClient, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Input, Output } from "@/lib/contracts";
import { callOperation, type JsonOperation } from "./call-operation";

interface OperationOptions {
  /** What the answer depends on besides the input. A change of it asks again. */
  dependsOn?: unknown;
  /** For a list that anyone may change. It is read again after each change, and on coming back to the window. */
  isLive?: boolean;
  refetchInterval?: number;
  /** How long an answer is kept once nothing shows it. */
  gcTime?: number;
}

/**
 * Reads an operation, and waits while `input` is undefined. A superseded request is aborted, which ends its query.
 * Unless it is live, an answer is taken to be fixed by its input, and stays until the next arrives.
 */
export function useOperation<Name extends JsonOperation>(
  name: Name,
  input: Input<Name> | undefined,
  { dependsOn, isLive = false, ...options }: OperationOptions = {},
): UseQueryResult<Output<Name>> {
  return useQuery({
    queryKey: [name, input, dependsOn],
    queryFn: input ? ({ signal }) => callOperation(name, input, { signal }) : skipToken,
    meta: { isLive },
    placeholderData: input && !isLive ? keepPreviousData : undefined,
    staleTime: isLive ? 0 : Number.POSITIVE_INFINITY,
    gcTime: 15_000,
    ...options,
  });
}

export const refreshLists = (queryClient: QueryClient): Promise<void> =>
  queryClient.invalidateQueries({ predicate: ({ meta }) => meta?.isLive === true });
