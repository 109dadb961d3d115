import { H3HexagonLayer } from "@deck.gl/geo-layers";
import { cellToLatLng, getHexagonEdgeLengthAvg, gridDisk, latLngToCell } from "h3-js";
import { contains, padBounds } from "@/lib/geo/bounds";
import { metresPerPixel } from "@/lib/geo/mercator";
import { farthestM, type Ring, ringSize } from "@/lib/geo/ring";
import type { MapPlace } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import type { View } from "../use-map-view";
import { type MapLayer, UNDER_LABELS } from "./map-layer";

const MAX_EXPANDED = 25_000;
const MAX_DRAWN = 3000;
const SMALLEST_EDGE_PIXELS = 6;

export const HEXAGONS = { ...UNDER_LABELS, extruded: false, highPrecision: true, lineWidthUnits: "pixels" } as const;

/** Every cell that is in some place's ring. `getK` gives a place's own ring size, which is at most the search's. */
export function ringsLayer(
  places: MapPlace[] | undefined,
  ring: Ring,
  getK: (place: MapPlace) => number,
  view: View,
  palette: Palette,
): MapLayer {
  const tooMany = { layers: [], note: "too many here; zoom in" };
  const edgeM = getHexagonEdgeLengthAvg(ring.resolution, "m");
  if (edgeM / metresPerPixel(view) < SMALLEST_EDGE_PIXELS) return { layers: [], note: "too small here; zoom in" };
  if (!places) return tooMany;

  const reach = padBounds(view.bounds, farthestM(ring));
  const centres = new Map<string, number>();
  for (const place of places.filter((each) => contains(reach, each))) {
    const centre = latLngToCell(place.lat, place.lon, ring.resolution);
    centres.set(centre, Math.max(centres.get(centre) ?? 0, getK(place)));
  }
  const sizes = [...centres.values()];
  if (sizes.reduce((sum, k) => sum + ringSize(k), 0) > MAX_EXPANDED) return tooMany;
  const visible = padBounds(view.bounds, 2 * edgeM);
  const cells = [...new Set([...centres].flatMap(([centre, k]) => gridDisk(centre, k)))].filter((cell) => {
    const [lat, lon] = cellToLatLng(cell);
    return contains(visible, { lat, lon });
  });
  if (cells.length > MAX_DRAWN) return tooMany;

  const layer = new H3HexagonLayer<string>({
    ...HEXAGONS,
    id: "rings",
    data: cells,
    getHexagon: (cell) => cell,
    getFillColor: (cell) => withAlpha(palette.ring, centres.has(cell) ? 0.13 : 0.035),
    getLineColor: withAlpha(palette.ring, 0.16),
    getLineWidth: 1,
  });
  return {
    layers: [layer],
    note: `resolution ${ring.resolution}, k ${sizes.some((k) => k < ring.k) ? "≤" : "="} ${ring.k}`,
  };
}
