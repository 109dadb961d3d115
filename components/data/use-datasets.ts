import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Dataset } from "@/lib/dataset";
import { fetchJson } from "./fetch-json";

/** Asked again every few seconds, so that an import from the command line appears by itself. */
export function useDatasets(): UseQueryResult<Dataset[]> {
  return useQuery({
    queryKey: ["datasets"],
    queryFn: ({ signal }) => fetchJson<Dataset[]>("/api/datasets", undefined, signal),
    refetchInterval: 5000,
  });
}
