import type { Layer } from "@deck.gl/core";
import { useMemo } from "react";
import type { CoverageLayers } from "@/lib/client-link";
import { type PlaceLayer, type PlanLayer, pointsOf } from "@/lib/map-data";
import type { PlanSource } from "@/lib/plan";
import type { Question } from "@/lib/search-request";
import { useRouteQuery } from "../data/use-route-query";
import { plannedLayer, uncoveredLayer } from "./layers/campaign-layers";
import type { Palette } from "./palette";
import type { View } from "./use-map-view";

type CampaignPoints = Pick<CoverageLayers, "planned" | "uncovered">;
export type CampaignLayers = Record<keyof CampaignPoints, Layer[]>;

/** A plan's billboards and the places that it leaves uncovered or, with no plan, those that a search leaves. */
export function useCampaignPoints(
  question: Question | undefined,
  source: PlanSource | undefined,
  view: View | undefined,
): CampaignPoints {
  const { data: plan } = useRouteQuery<PlanLayer>("/api/map/plan", source && view && { source, block: view.block });
  const { data: places } = useRouteQuery<PlaceLayer>(
    "/api/map/uncovered",
    !source && question && view ? { question, block: view.block } : undefined,
  );
  return { planned: plan?.billboards, uncovered: plan?.uncovered ?? (places && pointsOf(places)) };
}

export function useCampaignLayers(
  question: Question | undefined,
  source: PlanSource | undefined,
  view: View | undefined,
  palette: Palette,
): CampaignLayers {
  const { planned, uncovered } = useCampaignPoints(question, source, view);
  const zoom = view?.zoom ?? 0;
  return useMemo(
    () => ({
      uncovered: uncovered ? [uncoveredLayer(uncovered, zoom, palette)] : [],
      planned: planned ? [plannedLayer(planned, zoom, palette)] : [],
    }),
    [planned, uncovered, zoom, palette],
  );
}
