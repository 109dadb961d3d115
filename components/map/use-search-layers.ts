import type { Layer } from "@deck.gl/core";
import { useDeferredValue, useMemo } from "react";
import { contains } from "@/lib/geo/bounds";
import { type MapPlace, type Mark, mapRequests } from "@/lib/map-data";
import { computeCpm } from "@/lib/score";
import { useOperation } from "../data/use-operation";
import type { Search } from "../search/use-search";
import type { Colouring } from "./colours/colouring";
import { useColouring, useColourMode } from "./colours/use-colouring";
import type { MapLayer } from "./layers/map-layer";
import type { MatchCells } from "./layers/matches-layer";
import { nameLayers } from "./layers/names-layer";
import type { Palette } from "./palette";
import { useBillboardLayers } from "./use-billboard-layers";
import type { CampaignLayers } from "./use-campaign-layers";
import {
  LAYER_NAMES,
  type LayerName,
  type LayerSwitches,
  type MapSubject,
  useLayerSwitches,
} from "./use-layer-switches";
import type { View } from "./use-map-view";
import { useMatchDots, useMatchQuery } from "./use-match-dots";
import { usePlaceLayers } from "./use-place-layers";

export interface SearchLayers extends LayerSwitches {
  /** The layers below the numbered marks. */
  ground: Layer[];
  numbers: Layer[];
  byName: Record<LayerName, MapLayer | undefined>;
  /** Given while single billboards are coloured. */
  colouring: Colouring | undefined;
  /** Given while the matches are counted by cell. */
  cells: MatchCells | undefined;
  marks: Mark[] | undefined;
  /** Those that are loaded singly, and the radius of one with none of its own. */
  places: MapPlace[] | undefined;
  radiusM: number | undefined;
  isLoading: boolean;
  error: Error | null;
}

/** Loads what is in view for an answer or a plan, and builds its layers. */
export function useSearchLayers(
  { answer: newest, searched }: Search,
  view: View | undefined,
  palette: Palette,
  tab: MapSubject,
  { plan, uncovered }: CampaignLayers,
): SearchLayers {
  const switches = useLayerSwitches(tab === "Plan" && !plan ? "Coverage" : tab, !!newest?.request.ring);
  const { shows } = switches;
  const [mode] = useColourMode();

  const requests = newest && view && mapRequests(newest.question, view.block);
  const needsPlaces = !plan && shows("places", "circles", "rings", "matches");
  const placeQuery = useOperation("mapPlaces", needsPlaces ? requests?.places : undefined);
  const placeData = plan ? plan.query.data?.places : placeQuery.data;
  const statesFacing = searched.some(({ offerFields }) => offerFields.includes("facing"));
  const matchQuery = useMatchQuery(shows("matches") ? newest : undefined, view, placeData, mode, statesFacing);
  const inventoryQuery = useOperation("mapInventory", shows("others") ? requests?.inventory : undefined);
  const queries = [matchQuery, inventoryQuery, ...(plan ? [plan.query, plan.marksQuery] : [placeQuery])];
  const matches = shows("matches") ? matchQuery.data : undefined;

  // The list is drawn first; the map may follow a frame later.
  const answer = useDeferredValue(newest);
  const listed = answer?.ranking.billboards;
  const ranked = useMemo(() => listed?.map((billboard) => ({ ...billboard, cpm: computeCpm(billboard) })), [listed]);
  const planned = shows("planned") ? plan?.marksQuery.data?.marks : undefined;
  const marks = shows("ranks") ? ranked : (planned ?? undefined);
  const dots = useMatchDots(matches, placeData, answer, mode);
  const shown = useMemo(
    () =>
      view &&
      (planned?.filter((mark) => contains(view.bounds, mark)) ??
        dots?.filter((dot) => contains(view.bounds, dot)).map(({ lead }) => lead)),
    [planned, dots, view],
  );
  const colouring = useColouring(shown, mode, plan?.currency ?? answer?.ranking.currency ?? "", palette);
  const unnumbered = planned === null ? plan?.query.data?.billboards : undefined;
  const { others, cells, points, numbered } = useBillboardLayers(
    { inventory: inventoryQuery.data, matches, dots, marks, unnumbered },
    colouring,
    view,
    palette,
  );

  const radiusM = plan ? plan.radiusM : answer?.request.radiusM;
  const places = placeData?.form === "points" ? placeData.places : undefined;
  const [named, taken] = [shows("places") ? places : undefined, numbered?.boxes];
  const names = useMemo(
    () => (named && view ? nameLayers(named, view, taken ?? [], palette) : []),
    [named, view, taken, palette],
  );
  const byName = {
    // A comparison has groups of its own. Single places lie under its dots, to be picked.
    ...usePlaceLayers(tab === "Versus" && !places ? undefined : placeData, radiusM, answer, view, switches, palette),
    uncovered: { layers: uncovered },
    others,
    matches: cells ?? points,
    ranks: numbered,
    planned: numbered,
  };
  const below = LAYER_NAMES.filter((name) => shows(name) && name !== "ranks" && name !== "planned");
  // A name must not hide a billboard.
  const firstOverNames = below.find((name) => name === "matches" || name === "places");
  return {
    ...switches,
    ground: below.flatMap((name) => [...(name === firstOverNames ? names : []), ...(byName[name]?.layers ?? [])]),
    numbers: numbered?.layers ?? [],
    byName,
    colouring,
    cells,
    marks,
    places,
    radiusM,
    isLoading: queries.some((query) => query.isFetching),
    error: queries.find((query) => query.error)?.error ?? null,
  };
}
