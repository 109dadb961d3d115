import type { Layer } from "@deck.gl/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { LatLon } from "@/lib/geo/bounds";
import { listPoints, type PlanLayer } from "@/lib/map-data";
import type { Question } from "@/lib/search-request";
import { useOperation } from "../data/use-operation";
import { usePlanLayer } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import { plannedLayer, uncoveredLayer } from "./layers/campaign-layers";
import type { Palette } from "./palette";
import type { View } from "./use-map-view";

export interface CampaignLayers {
  planned: Layer[];
  uncovered: Layer[];
  /** Given for a plan, which brings its own places in place of today's. */
  plan: { query: UseQueryResult<PlanLayer>; radiusM: number | undefined } | undefined;
}

export function useUncoveredPoints(question: Question | undefined, view: View | undefined): LatLon[] | undefined {
  const { data } = useOperation("mapUncovered", question && view && { question, block: view.block });
  return data && listPoints(data);
}

/** A plan's billboards and the places that it leaves uncovered or, with no plan, those that a search leaves. */
export function useCampaignLayers(
  question: Question | undefined,
  { source, plan }: Planner,
  view: View | undefined,
  palette: Palette,
): CampaignLayers {
  const query = usePlanLayer(source, view);
  const leftBySearch = useUncoveredPoints(source ? undefined : question, view);
  const planned = query.data?.billboards;
  const uncovered = query.data?.uncovered ?? leftBySearch;
  const zoom = view?.zoom ?? 0;
  const layers = useMemo(
    () => ({
      uncovered: uncovered ? [uncoveredLayer(uncovered, zoom, palette)] : [],
      planned: planned ? [plannedLayer(planned, zoom, palette)] : [],
    }),
    [planned, uncovered, zoom, palette],
  );
  return { ...layers, plan: source && { query, radiusM: plan?.asked.radiusM } };
}
