import { ScatterplotLayer } from "@deck.gl/layers";
import type { MapPlace, PlaceCluster, PlaceLayer } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import { sizeAt } from "./campaign-layers";
import { type MapLayer, ON_TOP, toPosition, UNDER_LABELS } from "./map-layer";

/** Rings with a pale centre, so that a place differs from a billboard in shape as well as colour. */
export function placesLayer(data: PlaceLayer, zoom: number, palette: Palette): MapLayer {
  const dots = {
    stroked: true,
    pickable: true,
    radiusUnits: "pixels",
    lineWidthUnits: "pixels",
    getPosition: toPosition,
  } as const;
  if (data.form === "points") {
    const size = sizeAt(zoom);
    const layer = new ScatterplotLayer<MapPlace>({
      ...dots,
      ...(zoom > 9 ? ON_TOP : UNDER_LABELS),
      id: "places",
      data: data.places,
      getRadius: 4.5 * size,
      getFillColor: palette.paper,
      getLineColor: palette.place,
      getLineWidth: 2.75 * size,
    });
    return { layers: [layer] };
  }
  const most = data.clusters.reduce((largest, { count }) => Math.max(largest, count), 1);
  const layer = new ScatterplotLayer<PlaceCluster>({
    ...dots,
    ...UNDER_LABELS,
    id: "place-clusters",
    data: data.clusters,
    getRadius: ({ count }) => 0.9 + 5 * Math.sqrt(count / most),
    getFillColor: withAlpha(palette.paper, 0.7),
    getLineColor: palette.place,
    getLineWidth: 1,
  });
  return { layers: [layer], note: "grouped by cell" };
}
