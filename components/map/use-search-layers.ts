import type { Layer } from "@deck.gl/core";
import { parseAsArrayOf, parseAsStringLiteral, useQueryState } from "nuqs";
import { useDeferredValue, useMemo } from "react";
import { formatCount } from "@/lib/format";
import { contains } from "@/lib/geo/bounds";
import { smallestSafeK } from "@/lib/geo/ring";
import { type MapPlace, mapRequests } from "@/lib/map-data";
import { hasOwnRadii } from "@/lib/radius-rule";
import { computeScore } from "@/lib/score";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import type { Tab } from "../results/use-tab";
import { circlesLayer } from "./layers/circles-layer";
import { inventoryLayer } from "./layers/inventory-layer";
import { type MatchesLayer, matchCellsLayer, matchPointsLayer } from "./layers/matches-layer";
import { placesLayer } from "./layers/places-layer";
import { ranksLayer } from "./layers/ranks-layer";
import { ringsLayer } from "./layers/rings-layer";
import { groupSites, withRadiusShares } from "./layers/sites";
import type { Palette } from "./palette";
import type { CampaignLayers } from "./use-campaign-layers";
import type { View } from "./use-map-view";

/** From the bottom of the map up. */
const LAYER_NAMES = ["rings", "others", "circles", "matches", "places", "uncovered", "ranks", "planned"] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

/** The layers of each view, in the legend's order. */
const OFFERED: Record<Tab, LayerName[]> = {
  Ranking: ["ranks", "matches", "others", "places", "circles", "rings"],
  Coverage: ["uncovered", "places", "matches", "others", "circles"],
  Plan: ["planned", "uncovered", "places", "others", "circles"],
};

export interface SearchLayers {
  offered: LayerName[];
  drawn: Layer[];
  byName: Record<LayerName, MatchesLayer | undefined>;
  /** The radius of a place that the map has loaded. */
  findRadiusM(placeKey: number): number | undefined;
  hidden: LayerName[];
  toggle(name: LayerName): void;
  isLoading: boolean;
  error: Error | null;
}

/** Loads what is in view for an answer, and builds its layers. Each is rebuilt only when its own inputs change. */
export function useSearchLayers(
  newest: Answer | undefined,
  view: View | undefined,
  palette: Palette,
  tab: Tab,
  campaign: CampaignLayers,
): SearchLayers {
  const [hidden, setHidden] = useQueryState("hide", parseAsArrayOf(parseAsStringLiteral(LAYER_NAMES)).withDefault([]));
  const offered = OFFERED[tab === "Plan" && campaign.planned.length === 0 ? "Coverage" : tab];
  const shows = (...names: LayerName[]): boolean =>
    names.some((name) => offered.includes(name) && !hidden.includes(name));

  const { plan } = campaign;
  const requests = newest && view && mapRequests(newest.question, view.block);
  const matchQuery = useOperation("mapMatches", shows("matches") ? requests?.matches : undefined);
  const placeQuery = useOperation(
    "mapPlaces",
    !plan && shows("places", "circles", "rings") ? requests?.places : undefined,
  );
  const inventoryQuery = useOperation("mapInventory", shows("others") ? requests?.inventory : undefined);
  const queries = [matchQuery, plan?.query ?? placeQuery, inventoryQuery];
  const [matchData, inventoryData] = [matchQuery.data, inventoryQuery.data];
  const placeData = plan ? plan.query.data?.places : placeQuery.data;

  // The list is drawn first; the map may follow a frame later.
  const answer = useDeferredValue(newest);
  const { reachWeight, costWeight, closenessWeight } = answer?.request ?? {};
  const radiusM = plan ? plan.radiusM : answer?.request.radiusM;
  const { resolution, k, ranges, billboards } = answer?.ranking ?? {};
  const points = placeData?.form === "points" ? placeData.places : undefined;
  const zoom = view?.zoom ?? 0;
  const [showsRings, showsCircles] = [shows("rings") && !!placeData, shows("circles") && !!placeData];

  // A chosen ring is the same for every place.
  const variesK = !!answer && !answer.request.ring && hasOwnRadii(answer.request);
  const rings = useMemo(() => {
    if (!showsRings || !view || !resolution || k === undefined || !radiusM) return undefined;
    const getK = (place: MapPlace): number =>
      variesK ? Math.min(k, smallestSafeK(resolution, place.radiusM ?? radiusM)) : k;
    return ringsLayer(points, { resolution, k }, getK, view, palette);
  }, [showsRings, points, resolution, k, variesK, radiusM, view, palette]);
  const circles = useMemo(
    () => (showsCircles && view && radiusM ? circlesLayer(points, radiusM, view, palette) : undefined),
    [showsCircles, points, radiusM, view, palette],
  );
  const places = useMemo(() => placeData && placesLayer(placeData, zoom, palette), [placeData, zoom, palette]);
  const ranks = useMemo(() => billboards && ranksLayer(billboards, zoom, palette), [billboards, zoom, palette]);
  const otherCells = useMemo(
    () => (inventoryData?.form === "cells" ? inventoryLayer(inventoryData, 0, palette) : undefined),
    [inventoryData, palette],
  );
  const otherPoints = useMemo(
    () => (inventoryData?.form === "points" ? inventoryLayer(inventoryData, zoom, palette) : undefined),
    [inventoryData, zoom, palette],
  );
  const matchCells = useMemo(
    () => (matchData?.form === "cells" ? matchCellsLayer(matchData, palette) : undefined),
    [matchData, palette],
  );
  const scoresCloseness = !!closenessWeight && !!points;
  const sites = useMemo(() => {
    if (matchData?.form !== "points") return undefined;
    const grouped = groupSites(matchData);
    return scoresCloseness && points && radiusM ? withRadiusShares(grouped, points, radiusM) : grouped;
  }, [matchData, scoresCloseness, points, radiusM]);
  const matchPoints = useMemo(() => {
    if (!sites || !view || !ranges || reachWeight === undefined || costWeight === undefined) return undefined;
    const inView = sites.reduce((sum, site) => sum + (contains(view.bounds, site) ? site.faces.length : 0), 0);
    const weights = { reachWeight, costWeight, closenessWeight: scoresCloseness ? closenessWeight : 0 };
    const layer = matchPointsLayer(
      sites,
      inventoryData,
      (values) => computeScore(values, weights, ranges),
      view.zoom,
      palette,
    );
    // Closeness needs the places singly, and they may be hidden or grouped.
    if (layer.scale && closenessWeight && !scoresCloseness) layer.scale.title = "score without closeness";
    return { ...layer, note: `${formatCount(inView)} on the map` };
  }, [sites, inventoryData, ranges, reachWeight, costWeight, closenessWeight, scoresCloseness, view, palette]);

  const byName = {
    uncovered: { layers: campaign.uncovered },
    planned: { layers: campaign.planned },
    rings,
    circles,
    places,
    ranks,
    others: otherCells ?? otherPoints,
    matches: matchCells ?? matchPoints,
  };
  return {
    drawn: LAYER_NAMES.filter((name) => shows(name)).flatMap((name) => byName[name]?.layers ?? []),
    offered,
    byName,
    findRadiusM(placeKey) {
      const place = points?.find(({ key }) => key === placeKey);
      return place && (place.radiusM ?? radiusM);
    },
    hidden,
    toggle: (name) => void setHidden(shows(name) ? [...hidden, name] : hidden.filter((other) => other !== name)),
    isLoading: queries.some((query) => query.isFetching),
    error: queries.find((query) => query.error)?.error ?? null,
  };
}
