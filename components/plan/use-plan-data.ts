import type { UseQueryResult } from "@tanstack/react-query";
import type { PlanLayer } from "@/lib/map-data";
import type { PlanPage, PlanSource } from "@/lib/plan";
import { useDatasets } from "../data/use-datasets";
import { useOperation } from "../data/use-operation";
import type { View } from "../map/use-map-view";

export function usePlanPage(source: PlanSource | undefined, offset = 0): UseQueryResult<PlanPage> {
  // A page gives its datasets the names that they have today.
  const names = useDatasets().datasets?.map(({ name }) => name);
  return useOperation("planPage", source && names && { source, offset }, { dependsOn: names });
}

export const usePlanLayer = (source: PlanSource | undefined, view: View | undefined): UseQueryResult<PlanLayer> =>
  useOperation("mapPlan", source && view && { source, block: view.block });

/** Whether a query holds the answer to what it now asks, and not the one before. */
export const isCurrent = ({ isSuccess, isPlaceholderData }: UseQueryResult): boolean => isSuccess && !isPlaceholderData;
