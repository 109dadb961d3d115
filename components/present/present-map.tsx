import { type ReactNode, useMemo } from "react";
import { type BillboardLayer, mapRequests, type PlaceLayer } from "@/lib/map-data";
import type { PlanSource } from "@/lib/plan";
import { useRouteQuery } from "../data/use-route-query";
import { circlesLayer } from "../map/layers/circles-layer";
import { matchCellsLayer, matchPointsLayer } from "../map/layers/matches-layer";
import { placesLayer } from "../map/layers/places-layer";
import { MapCanvas } from "../map/map-canvas";
import { MapFrame } from "../map/map-frame";
import type { Palette } from "../map/palette";
import { useCampaignLayers } from "../map/use-campaign-layers";
import type { MapView } from "../map/use-map-view";
import type { Search } from "../search/use-search";
import { keyOf } from "./use-pitch";

const noScore = (): null => null;

/** Billboards in one colour, and no tooltip: nothing on it tells of a rate. */
export function PresentMap({
  search: { answer, url },
  source,
  mapView,
  palette,
}: {
  search: Search;
  source: PlanSource | undefined;
  mapView: MapView;
  palette: Palette;
}): ReactNode {
  const { view } = mapView;
  const requests = answer && view && mapRequests(answer.question, view.block);
  const { data: matches, isFetching } = useRouteQuery<BillboardLayer>(
    "/api/map/matches",
    source ? undefined : requests?.matches,
  );
  const { data: places } = useRouteQuery<PlaceLayer>("/api/map/places", requests?.places);
  const campaign = useCampaignLayers(answer?.question, source, view, palette);
  const radiusM = answer?.request.radiusM;
  const layers = useMemo(() => {
    if (!view || !radiusM || !places) return [];
    const billboards =
      matches &&
      (matches.form === "cells"
        ? matchCellsLayer(matches, palette)
        : matchPointsLayer(matches, undefined, noScore, view.zoom, palette));
    const circles = circlesLayer(places.form === "points" ? places.places : undefined, radiusM, view, palette);
    return [circles, billboards, placesLayer(places, view.zoom, palette)].flatMap((each) => each?.layers ?? []);
  }, [view, radiusM, matches, places, palette]);
  const key = (
    <ul
      aria-label="Key"
      aria-busy={isFetching}
      className="panel flex flex-wrap gap-x-4 gap-y-1 px-3 py-2 max-xl:text-xs xl:text-base"
    >
      {keyOf(palette, !!source, true).map(({ label, colour, isHollow }, index) => (
        <li key={label} className="flex items-center gap-2">
          <span
            className="size-3.5 rounded-full"
            style={isHollow ? { border: `4px solid ${colour}` } : { background: colour }}
          />
          {index === 0 && matches?.form === "cells" ? "Billboards in range, by density" : label}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      <MapCanvas mapView={mapView} units={url.units} layers={[...layers, ...campaign.uncovered, ...campaign.planned]} />
      <MapFrame
        mapView={mapView}
        question={answer?.question}
        isDemo={answer?.ranking.synthetic ?? true}
        legend={<div className="mb-8">{key}</div>}
      />
    </>
  );
}
