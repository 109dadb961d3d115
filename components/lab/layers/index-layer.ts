import type { Layer } from "@deck.gl/core";
import { PolygonLayer } from "@deck.gl/layers";
import { type LatLon, lonBeside, widthDegrees } from "@/lib/geo/bounds";
import { cellOutline } from "@/lib/geo/outside-ring";
import type { IndexRun } from "@/lib/lab";
import { UNDER_LABELS } from "../../map/layers/map-layer";
import { type Palette, rampColour, withAlpha } from "../../map/palette";

/** The area that an index takes its candidates from. For a full scan, that is everywhere. */
export function indexLayer({ boxes, cells }: IndexRun, at: LatLon, palette: Palette): Layer {
  const everywhere = { west: -180, east: 180, south: -85, north: 85 };
  const outlines = (boxes.length + cells.length > 0 ? boxes : [everywhere]).map((box): [number, number][] => {
    const west = widthDegrees(box) > 180 ? box.west : lonBeside(at.lon, box.west);
    const east = west + widthDegrees(box);
    return [
      [west, box.south],
      [east, box.south],
      [east, box.north],
      [west, box.north],
    ];
  });
  return new PolygonLayer<[number, number][]>({
    ...UNDER_LABELS,
    id: "index-area",
    data: [...outlines, ...cells.map((cell) => cellOutline(cell, at))],
    getPolygon: (outline) => outline,
    getFillColor: withAlpha(rampColour(palette.ramp, 0.8), 0.12),
    getLineColor: rampColour(palette.ramp, 0.8),
    lineWidthUnits: "pixels",
    getLineWidth: 1.25,
  });
}
