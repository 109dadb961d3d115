import type { Layer } from "@deck.gl/core";
import { PolygonLayer, ScatterplotLayer } from "@deck.gl/layers";
import type { LatLon } from "@/lib/geo/bounds";
import { circleRing } from "@/lib/geo/circle";
import { type Palette, withAlpha } from "../palette";
import { ON_TOP, toPosition } from "./map-layer";

/** The probe's circle, and a ring round each thing found in it. */
export function nearbyLayers(at: LatLon, radiusM: number, found: LatLon[], { ink, paper }: Palette): Layer[] {
  const pixels = { ...ON_TOP, lineWidthUnits: "pixels", getLineColor: ink, getLineWidth: 1.5 } as const;
  return [
    new PolygonLayer<LatLon>({
      ...pixels,
      id: "nearby-circle",
      data: [at],
      getPolygon: (centre) => circleRing(centre, radiusM, 180),
      getFillColor: withAlpha(paper, 0.2),
    }),
    new ScatterplotLayer<LatLon>({
      ...pixels,
      id: "nearby",
      data: found,
      getPosition: toPosition,
      stroked: true,
      filled: false,
      radiusUnits: "pixels",
      getRadius: 5.5,
    }),
  ];
}
