import type { Layer } from "@deck.gl/core";
import { useMemo } from "react";
import type { PlaceLayer, PlanLayer } from "@/lib/map-data";
import type { PlanSource } from "@/lib/plan";
import type { Question } from "@/lib/search-request";
import { useRouteQuery } from "../data/use-route-query";
import { plannedLayer, pointsOf, uncoveredLayer } from "./layers/campaign-layers";
import type { Palette } from "./palette";
import type { View } from "./use-map-view";

export interface CampaignLayers {
  uncovered: Layer[];
  planned: Layer[];
  /** A plan's own positions, if one is shown. */
  plan: PlanLayer | undefined;
}

/** A plan's billboards and the places that it leaves uncovered or, with no plan, those that a search leaves. */
export function useCampaignLayers(
  question: Question | undefined,
  source: PlanSource | undefined,
  view: View | undefined,
  palette: Palette,
): CampaignLayers {
  const { data: plan } = useRouteQuery<PlanLayer>("/api/map/plan", source && view && { source, block: view.block });
  const { data: places } = useRouteQuery<PlaceLayer>(
    "/api/map/uncovered",
    !source && question && view ? { question, block: view.block } : undefined,
  );
  const zoom = view?.zoom ?? 0;
  return useMemo(() => {
    const uncovered = plan?.uncovered ?? (places && pointsOf(places));
    return {
      plan,
      uncovered: uncovered ? [uncoveredLayer(uncovered, zoom, palette)] : [],
      planned: plan ? [plannedLayer(plan.billboards, zoom, palette)] : [],
    };
  }, [plan, places, zoom, palette]);
}
