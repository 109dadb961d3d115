import { ScatterplotLayer } from "@deck.gl/layers";
import { ECCENTRICITY_SQUARED } from "@/lib/geo/ecef";
import { type MapEllipse, toMapEllipse } from "@/lib/geo/map-ellipse";
import type { MapPlace } from "@/lib/map-data";
import { type Palette, withAlpha } from "../palette";
import { type MapLayer, toPosition, UNDER_LABELS } from "./map-layer";

const SMALLEST_PIXELS = 3;
const OUTLINE_PIXELS = 1.25;
/** The outline and its soft edges lie within this of the rim. */
const RIM_PIXELS = 2;

/** Ellipses that all lie at one depth, so that a pixel takes the first to reach it and no other. */
class AreaLayer extends ScatterplotLayer<MapEllipse> {
  static override layerName = "AreaLayer";

  override getShaders(): unknown {
    return {
      ...super.getShaders(),
      inject: {
        // `findAspect` of lib/geo/map-ellipse.ts, in GLSL.
        "vs:DECKGL_FILTER_SIZE": `
          float sine = sin(radians(geometry.worldPosition.y));
          size.x *= ${1 - ECCENTRICITY_SQUARED} / (1.0 - ${ECCENTRICITY_SQUARED} * sine * sine);`,
        "vs:#main-end": "gl_Position.z = 0.0;",
        "fs:#main-end": `
          if (scatterplot.stroked < 0.5 && distToCenter > outerRadiusPixels - ${RIM_PIXELS.toFixed(1)}) discard;`,
      },
    };
  }
}

/**
 * The places' circles as one area. The insides are drawn first, short of their rims, and so an outline can show only
 * where it is inside no circle. `places` is undefined when they are too many to have been loaded singly.
 */
export function circlesLayer(
  places: MapPlace[] | undefined,
  radiusM: number,
  zoom: number,
  palette: Palette,
): MapLayer {
  if (!places) return { layers: [], note: "too many here; zoom in" };
  const ellipses = places.map((place) => toMapEllipse(place, place.radiusM ?? radiusM));
  const drawn = ellipses.filter(({ halfHeight }) => halfHeight * 2 ** zoom >= SMALLEST_PIXELS);
  if (drawn.length === 0) return { layers: [], ...(places.length > 0 && { note: "too small here; zoom in" }) };
  const shared = {
    ...UNDER_LABELS,
    parameters: { depthCompare: "less", depthWriteEnabled: true },
    getPolygonOffset: (): [number, number] => [0, 0],
    data: drawn,
    getPosition: toPosition,
    radiusUnits: "common",
    getRadius: ({ halfHeight }: MapEllipse) => halfHeight,
    getFillColor: withAlpha(palette.place, 0.06),
  } as const;
  const outline = new AreaLayer({
    ...shared,
    id: "circle-outlines",
    stroked: true,
    lineWidthUnits: "pixels",
    getLineWidth: OUTLINE_PIXELS,
    getLineColor: withAlpha(palette.place, 0.55),
  });
  return {
    layers: [new AreaLayer({ ...shared, id: "circles" }), outline],
    ...(drawn.length < places.length && { note: "some too small; zoom in" }),
  };
}
