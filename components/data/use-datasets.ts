import type { Dataset } from "@/lib/dataset";
import { useOperation } from "./use-operation";

/** Asked again every few seconds, so that an import from the command line appears by itself. */
export function useDatasets(): { datasets: Dataset[] | undefined; error: Error | null } {
  const { data, error } = useOperation("datasets", {}, { isLive: true, refetchInterval: 5000 });
  return { datasets: data?.datasets, error };
}
