import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { type BillboardLayer, type MatchColumn, type PlaceLayer, VALUE_COLUMNS } from "@/lib/map-data";
import { computeScore } from "@/lib/score";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import type { ColourMode } from "./colours/colouring";
import { type Dot, listDots } from "./colours/dots";
import { FIRST_FACING_ZOOM } from "./layers/facing-layer";
import { groupSites, withRadiusShares } from "./layers/sites";
import type { View } from "./use-map-view";

/** Loads the matches in view, with only the columns that will be drawn. */
export function useMatchQuery(
  answer: Answer | undefined,
  view: View | undefined,
  places: PlaceLayer | undefined,
  mode: ColourMode,
  statesFacing: boolean,
): UseQueryResult<BillboardLayer> {
  const columns: MatchColumn[] = [...VALUE_COLUMNS];
  if (mode === "vendor" || mode === "format") columns.push(mode);
  if (statesFacing && view && view.zoom >= FIRST_FACING_ZOOM) columns.push("facing");
  // The map measures closeness by itself, unless the places are grouped or a chosen ring can miss the nearest.
  if (answer?.request.closenessWeight && (places?.form === "clusters" || !answer.ranking.exact)) columns.push("share");
  return useOperation("mapMatches", answer && view && { question: answer.question, block: view.block, columns });
}

/** Scores the matches as the weights now stand. Undefined while they are cells. */
export function useMatchDots(
  data: BillboardLayer | undefined,
  places: PlaceLayer | undefined,
  answer: Answer | undefined,
  mode: ColourMode,
): Dot[] | undefined {
  const { reachWeight = 0, costWeight = 0, closenessWeight = 0, radiusM } = answer?.request ?? {};
  const ranges = answer?.ranking.ranges;
  const measured = closenessWeight > 0 && places?.form === "points" ? places.places : undefined;
  const sites = useMemo(() => {
    if (data?.form !== "points") return undefined;
    const grouped = groupSites(data);
    return measured && radiusM && !data.shares ? withRadiusShares(grouped, measured, radiusM) : grouped;
  }, [data, measured, radiusM]);
  return useMemo(() => {
    const weights = { reachWeight, costWeight, closenessWeight };
    return sites && ranges && listDots(sites, (values) => computeScore(values, weights, ranges), mode);
  }, [sites, ranges, reachWeight, costWeight, closenessWeight, mode]);
}
