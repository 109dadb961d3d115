import { PolygonLayer } from "@deck.gl/layers";
import { contains, type LatLon, padBounds, widthDegrees } from "@/lib/geo/bounds";
import { circleRing } from "@/lib/geo/circle";
import { metresAPixel } from "@/lib/geo/mercator";
import { type Palette, withAlpha } from "../palette";
import type { View } from "../use-map-view";
import { type MapLayer, UNDER_LABELS } from "./map-layer";

const MAX_CIRCLES = 600;
const SMALLEST_PIXELS = 5;

/** True circles on the ellipsoid. `places` is undefined when they are too many to have been loaded singly. */
export function circlesLayer(places: LatLon[] | undefined, radiusM: number, view: View, palette: Palette): MapLayer {
  const pixels = radiusM / metresAPixel(view);
  const reach = padBounds(view.bounds, radiusM);
  const inView = places?.filter((place) => contains(reach, place));
  if (!inView || inView.length > MAX_CIRCLES) return { layers: [], note: "too many here; zoom in" };
  if (pixels < SMALLEST_PIXELS) return { layers: [], note: "too small here; zoom in" };

  // Where circles pile up, each is fainter, so that the map still shows through.
  const reachWidthM = widthDegrees(reach) * 111_000 * Math.cos((view.lat * Math.PI) / 180);
  const depth = Math.max(
    1,
    (inView.length * Math.PI * radiusM ** 2) / (reachWidthM * (reach.north - reach.south) * 111_000),
  );
  const vertices = Math.round(Math.min(Math.max(24, 7 * Math.sqrt(pixels)), 20_000 / inView.length, 720));
  const layer = new PolygonLayer<LatLon>({
    ...UNDER_LABELS,
    id: "circles",
    data: inView,
    getPolygon: (place) => circleRing(place, radiusM, vertices),
    getFillColor: withAlpha(palette.place, 0.06 / depth),
    getLineColor: withAlpha(palette.place, 0.6 / Math.sqrt(depth)),
    lineWidthUnits: "pixels",
    getLineWidth: 1.25,
  });
  return { layers: [layer] };
}
