import type { ReactNode } from "react";
import { padBounds } from "@/lib/geo/bounds";
import { mapRequests, toPlacesQuestion } from "@/lib/map-data";
import { MIN_RADIUS_M } from "@/lib/search-request";
import { labelVersus } from "@/lib/versus-pitch";
import { useOperation } from "../data/use-operation";
import { useUncoveredPoints } from "../map/use-campaign-layers";
import { useFirstFrame } from "../map/use-first-frame";
import { type MapView, useMapView, type View } from "../map/use-map-view";
import { isCurrent } from "../plan/use-plan-data";
import type { Search } from "../search/use-search";
import { useVersus, useVersusLayer } from "../versus/use-versus";
import { CoverageMap } from "./coverage-map";

interface SearchCoverageMap {
  map: ReactNode;
  /** Undefined until it has framed the places. */
  view: View | undefined;
  /** Undefined while a comparison's layer is loading. */
  camera: MapView["camera"];
  /** Of a comparison's layer. */
  error: Error | null;
}

/** A search's coverage on a map that is sent no rate. It frames the places whenever others are chosen. */
export function useCoverageMap(search: Search): SearchCoverageMap {
  const { answer, url } = search;
  const mapView = useMapView({ hasPanels: false });
  const extent = useOperation("mapPlaceExtent", answer && toPlacesQuestion(answer.question, MIN_RADIUS_M));
  const bounds = answer && extent.data?.bounds && padBounds(extent.data.bounds, answer.ranking.widestRadiusM);
  const chosen = JSON.stringify([answer?.subject, answer?.question.brands, answer?.question.category]);
  const isFramed = useFirstFrame(mapView, isCurrent(extent) || extent.isError ? { bounds } : undefined, chosen);
  const view = isFramed ? mapView.view : undefined;

  const { versus } = useVersus(search);
  const classed = useVersusLayer(search, view);
  const requests = answer && view && mapRequests(answer.question, view.block);
  const matches = useOperation("mapMatches", requests && !versus ? { ...requests.matches, columns: [] } : undefined);
  const layers = {
    matches: matches.data,
    places: useOperation("mapPlaces", requests?.places).data,
    uncovered: useUncoveredPoints(versus ? undefined : answer?.question, view),
    versus: versus && { labels: labelVersus(versus.rivalName), layer: classed.data },
  };
  const map = (
    <CoverageMap
      {...layers}
      mapView={mapView}
      radiusM={answer?.request.radiusM}
      units={url.units}
      isLoading={(!!answer && !isFramed) || extent.isFetching || matches.isFetching || classed.isFetching}
      question={answer?.question}
      isDemo={answer?.ranking.synthetic ?? false}
    />
  );
  return { map, view, camera: classed.isFetching ? undefined : mapView.camera, error: classed.error };
}
