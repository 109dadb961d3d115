import type { Layer } from "@deck.gl/core";
import { PathLayer, ScatterplotLayer } from "@deck.gl/layers";
import type { LatLon } from "@/lib/geo/bounds";
import type { Palette, Rgb } from "../palette";
import { DOTS, ON_TOP } from "./map-layer";

/** From a third of full size at country scale to all of it in a city. */
export const sizeAt = (zoom: number): number => Math.max(0.35, Math.min(1, (zoom - 5) / 7));

/** Solid where covered places are hollow, so that the two differ in more than colour. */
export function uncoveredLayer(points: (LatLon & { count?: number })[], zoom: number, palette: Palette): Layer {
  const size = sizeAt(zoom);
  return new ScatterplotLayer<(typeof points)[number]>({
    ...DOTS,
    id: "uncovered",
    data: points,
    getRadius: ({ count = 1 }) => 5.5 * size * Math.min(3, count ** 0.2),
    updateTriggers: { getRadius: size },
    getFillColor: palette.uncovered,
    getLineColor: palette.paper,
    getLineWidth: 1.5 * size,
  });
}

/** A plan's billboards as positions alone. */
export function plannedLayer(points: LatLon[], zoom: number, { billboard, paper }: Palette): Layer {
  return new ScatterplotLayer<LatLon>({
    ...DOTS,
    id: "planned",
    data: points,
    pickable: true,
    getRadius: 7 * sizeAt(zoom),
    getFillColor: billboard,
    getLineColor: paper,
    getLineWidth: 2 * sizeAt(zoom),
  });
}

/** The corners' longitudes run on past ±180. */
export function areaLayers(id: string, corners: LatLon[], colour: Rgb, { paper }: Palette): Layer[] {
  const [first] = corners;
  if (!first) return [];
  const outline = [...corners, first].map(({ lat, lon }): [number, number] => [lon, lat]);
  return [
    new PathLayer<typeof outline>({
      ...ON_TOP,
      id,
      data: [outline],
      getPath: (path) => path,
      getColor: colour,
      widthUnits: "pixels",
      getWidth: 2,
    }),
    new ScatterplotLayer<LatLon>({
      ...DOTS,
      id: `${id}-corners`,
      data: corners,
      getRadius: 3.5,
      getFillColor: paper,
      getLineColor: colour,
      getLineWidth: 1.5,
    }),
  ];
}
