import type { Layer } from "@deck.gl/core";
import { PathLayer, ScatterplotLayer } from "@deck.gl/layers";
import { type LatLon, lonBeside } from "@/lib/geo/bounds";
import { circleRing } from "@/lib/geo/circle";
import type { Palette } from "../palette";
import { ON_TOP, toPosition } from "./map-layer";

interface FocusedSite extends LatLon {
  nearestPlaceAt?: LatLon | undefined;
  nearestPlaceRadiusM?: number | undefined;
}

/** Marks the hovered and selected billboards, and ties each to its nearest place and that place's circle. */
export function focusLayers(sites: FocusedSite[], radiusM: number, palette: Palette): Layer[] {
  if (sites.length === 0) return [];
  const paths = sites.flatMap(({ lat, lon, nearestPlaceAt, nearestPlaceRadiusM = radiusM }) => {
    if (!nearestPlaceAt) return [];
    const place = { lat: nearestPlaceAt.lat, lon: lonBeside(lon, nearestPlaceAt.lon) };
    return [[toPosition({ lat, lon }), toPosition(place)], circleRing(place, nearestPlaceRadiusM, 360)];
  });
  return [
    new PathLayer<[number, number][]>({
      ...ON_TOP,
      id: "focus-links",
      data: paths,
      getPath: (path) => path,
      getColor: palette.place,
      widthUnits: "pixels",
      getWidth: 2.25,
    }),
    new ScatterplotLayer<LatLon>({
      ...ON_TOP,
      id: "focus",
      data: sites,
      filled: false,
      stroked: true,
      getPosition: toPosition,
      radiusUnits: "pixels",
      lineWidthUnits: "pixels",
      getRadius: 16,
      getLineWidth: 2.5,
      getLineColor: palette.ink,
    }),
  ];
}
