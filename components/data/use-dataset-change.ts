import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import type { DatasetChange } from "@/lib/dataset";
import { callOperation } from "./call-operation";
import { refreshLists } from "./use-operation";

/** Changes a dataset from a single control, with no form. */
export function useDatasetChange(): UseMutationResult<unknown, Error, DatasetChange> {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (change: DatasetChange) => callOperation("changeDataset", change),
    onSuccess: () => refreshLists(queryClient),
  });
}
