import { PolygonLayer } from "@deck.gl/layers";
import { contains, type LatLon, padBounds } from "@/lib/geo/bounds";
import { circleRing } from "@/lib/geo/circle";
import { metresPerPixel, toPixels } from "@/lib/geo/mercator";
import type { MapPlace } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import type { View } from "../use-map-view";
import { type MapLayer, UNDER_LABELS } from "./map-layer";

const MAX_CIRCLES = 600;
const SMALLEST_PIXELS = 5;

/**
 * True circles on the ellipsoid, of `radiusM` where a place has no radius of its own.
 * `places` is undefined when they are too many to have been loaded singly.
 */
export function circlesLayer(places: MapPlace[] | undefined, radiusM: number, view: View, palette: Palette): MapLayer {
  const getRadiusM = (place: MapPlace): number => place.radiusM ?? radiusM;
  const getPixels = (place: MapPlace): number => getRadiusM(place) / metresPerPixel(view);
  const inView = places?.filter((place) => contains(padBounds(view.bounds, getRadiusM(place)), place));
  const drawn = inView?.filter((place) => getPixels(place) >= SMALLEST_PIXELS);
  if (!inView || !drawn || drawn.length > MAX_CIRCLES) return { layers: [], note: "too many here; zoom in" };
  if (drawn.length === 0) return { layers: [], ...(inView.length > 0 && { note: "too small here; zoom in" }) };

  // Where circles pile up, each is fainter, so that the map still shows through.
  const meanPixels = drawn.reduce((sum, place) => sum + getPixels(place), 0) / drawn.length;
  const depth = Math.max(1, deepestPile(drawn, view.zoom, meanPixels) / 4);
  const countVertices = (place: MapPlace): number =>
    Math.round(Math.min(Math.max(24, 7 * Math.sqrt(getPixels(place))), 20_000 / drawn.length, 720));
  const layer = new PolygonLayer<MapPlace>({
    ...UNDER_LABELS,
    id: "circles",
    data: drawn,
    getPolygon: (place) => circleRing(place, getRadiusM(place), countVertices(place)),
    getFillColor: withAlpha(palette.place, 0.06 / depth),
    getLineColor: withAlpha(palette.place, Math.max(0.12, 0.65 / Math.sqrt(depth))),
    lineWidthUnits: "pixels",
    getLineWidth: 1.25,
  });
  return { layers: [layer], ...(drawn.length < inView.length && { note: "some too small; zoom in" }) };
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
