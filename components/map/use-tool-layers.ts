import type { Layer } from "@deck.gl/core";
import { useMemo } from "react";
import type { DatasetKind } from "@/lib/dataset-kind";
import { unwrapOutline } from "@/lib/geo/area";
import type { LatLon } from "@/lib/geo/bounds";
import { areaLayers } from "./layers/campaign-layers";
import { selectionLayer } from "./layers/focus-layer";
import { nearbyLayers } from "./layers/nearby-layer";
import type { MapContext } from "./modes/mode";
import type { Palette } from "./palette";

/** What the user has drawn or chosen: areas, Nearby's circle and the selection. */
export function useToolLayers(
  { search, areaTool, nearby, selection, planner, mapView }: MapContext,
  palette: Palette,
): Layer[] {
  const { draft } = areaTool;
  const { area, "place-area": placeArea } = search.url;
  const areas = useMemo(() => {
    const outline = (kind: DatasetKind, kept: LatLon[] | null): LatLon[] =>
      draft?.kind === kind ? draft.corners : unwrapOutline(kept ?? []);
    return [
      ...areaLayers("place-area", outline("places", placeArea), palette.place, palette),
      ...areaLayers("area", outline("billboards", area), palette.ink, palette),
    ];
  }, [draft, area, placeArea, palette]);
  const found = nearby.query.data?.results;
  const probe = useMemo(
    () => (nearby.at ? nearbyLayers(nearby.at, nearby.radiusM, found ?? [], palette) : []),
    [nearby.at, nearby.radiusM, found, palette],
  );
  const { billboards } = selection;
  // Wide enough to show round a numbered mark, unless so many would smother the map.
  const haloPixels = planner.isWanted || billboards.size <= 100 || (mapView.view?.zoom ?? 0) >= 15 ? 13 : 7;
  const halos = useMemo(
    () => (billboards.size > 0 ? [selectionLayer([...billboards.values()], haloPixels, palette)] : []),
    [billboards, haloPixels, palette],
  );
  return [...areas, ...probe, ...halos];
}
