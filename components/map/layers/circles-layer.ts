import { PolygonLayer } from "@deck.gl/layers";
import { contains, type LatLon, padBounds } from "@/lib/geo/bounds";
import { circleRing } from "@/lib/geo/circle";
import { metresPerPixel, toPixels } from "@/lib/geo/mercator";
import { type Palette, withAlpha } from "../palette";
import type { View } from "../use-map-view";
import { type MapLayer, UNDER_LABELS } from "./map-layer";

const MAX_CIRCLES = 600;
const SMALLEST_PIXELS = 5;

/** True circles on the ellipsoid. `places` is undefined when they are too many to have been loaded singly. */
export function circlesLayer(places: LatLon[] | undefined, radiusM: number, view: View, palette: Palette): MapLayer {
  const pixels = radiusM / metresPerPixel(view);
  const reach = padBounds(view.bounds, radiusM);
  const inView = places?.filter((place) => contains(reach, place));
  if (!inView || inView.length > MAX_CIRCLES) return { layers: [], note: "too many here; zoom in" };
  if (pixels < SMALLEST_PIXELS) return { layers: [], note: "too small here; zoom in" };

  // Where circles pile up, each is fainter, so that the map still shows through.
  const depth = Math.max(1, deepestPile(inView, view.zoom, pixels) / 4);
  const vertices = Math.round(Math.min(Math.max(24, 7 * Math.sqrt(pixels)), 20_000 / inView.length, 720));
  const layer = new PolygonLayer<LatLon>({
    ...UNDER_LABELS,
    id: "circles",
    data: inView,
    getPolygon: (place) => circleRing(place, radiusM, vertices),
    getFillColor: withAlpha(palette.place, 0.06 / depth),
    getLineColor: withAlpha(palette.place, Math.max(0.12, 0.65 / Math.sqrt(depth))),
    lineWidthUnits: "pixels",
    getLineWidth: 1.25,
  });
  return { layers: [layer] };
}

/** About how many circles overlap at the worst spot: the most centres in one square as wide as a circle. */
function deepestPile(places: LatLon[], zoom: number, radiusPixels: number): number {
  const piles = new Map<string, number>();
  for (const place of places) {
    const square = toPixels(place, zoom)
      .map((at) => Math.floor(at / (2 * radiusPixels)))
      .join();
    piles.set(square, (piles.get(square) ?? 0) + 1);
  }
  return Math.max(0, ...piles.values());
}
