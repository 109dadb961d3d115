import { ScatterplotLayer } from "@deck.gl/layers";
import type { MapPlace, PlaceCluster, PlaceLayer } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import { sizeAt } from "./campaign-layers";
import { DOTS, type MapLayer, UNDER_LABELS } from "./map-layer";

/** Small rings with a pale centre, so that a place differs from a billboard in shape as well as colour. */
export function placesLayer(data: PlaceLayer, zoom: number, palette: Palette): MapLayer {
  const dots = { ...DOTS, ...UNDER_LABELS, pickable: true };
  if (data.form === "points") {
    const size = sizeAt(zoom);
    const layer = new ScatterplotLayer<MapPlace>({
      ...dots,
      id: "places",
      data: data.places,
      getRadius: 3.6 * size,
      getFillColor: palette.paper,
      getLineColor: palette.place,
      getLineWidth: Math.max(0.8, 1.75 * size),
    });
    return { layers: [layer] };
  }
  const most = data.clusters.reduce((largest, { count }) => Math.max(largest, count), 1);
  const layer = new ScatterplotLayer<PlaceCluster>({
    ...dots,
    id: "place-clusters",
    data: data.clusters,
    getRadius: ({ count }) => 0.9 + 5 * Math.sqrt(count / most),
    getFillColor: withAlpha(palette.paper, 0.7),
    getLineColor: palette.place,
    getLineWidth: 1,
  });
  return { layers: [layer], note: "grouped by cell" };
}
