import type { Layer } from "@deck.gl/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Output } from "@/lib/contracts";
import type { LatLon } from "@/lib/geo/bounds";
import { listPoints, type PlanLayer } from "@/lib/map-data";
import type { Question } from "@/lib/search-request";
import { useDatasets } from "../data/use-datasets";
import { useOperation } from "../data/use-operation";
import { usePlanLayer } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import { uncoveredLayer } from "./layers/campaign-layers";
import type { Palette } from "./palette";
import type { View } from "./use-map-view";

export interface PlanOnMap {
  query: UseQueryResult<PlanLayer>;
  marksQuery: UseQueryResult<Output<"mapPlanMarks">>;
  radiusM: number | undefined;
  currency: string;
}

export interface CampaignLayers {
  uncovered: Layer[];
  /** Given for a plan, which brings its own places in place of today's. */
  plan: PlanOnMap | undefined;
}

export function useUncoveredPoints(question: Question | undefined, view: View | undefined): LatLon[] | undefined {
  const { data } = useOperation("mapUncovered", question && view && { question, block: view.block });
  return data && listPoints(data);
}

/** A plan's billboards and the places that it leaves uncovered or, with no plan, those that a search leaves. */
export function useCampaignLayers(
  question: Question | undefined,
  { source, plan, currency }: Planner,
  view: View | undefined,
  palette: Palette,
): CampaignLayers {
  const query = usePlanLayer(source, view);
  // A mark gives its dataset the name that it has today.
  const dependsOn = useDatasets().datasets?.map(({ name }) => name);
  const marksQuery = useOperation("mapPlanMarks", source && view && { source, block: view.block }, { dependsOn });
  const leftBySearch = useUncoveredPoints(source ? undefined : question, view);
  const points = query.data?.uncovered ?? leftBySearch;
  const zoom = view?.zoom ?? 0;
  const uncovered = useMemo(() => (points ? [uncoveredLayer(points, zoom, palette)] : []), [points, zoom, palette]);
  return { uncovered, plan: source && { query, marksQuery, radiusM: plan?.asked.radiusM, currency } };
}
