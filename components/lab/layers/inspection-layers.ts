import type { Layer } from "@deck.gl/core";
import { IconLayer, PathLayer, PolygonLayer, TextLayer } from "@deck.gl/layers";
import { circleRing } from "@/lib/geo/circle";
import { cellOutline, circleOutsideCells } from "@/lib/geo/outside-ring";
import { heldRadiusM, holdsCircle } from "@/lib/geo/ring";
import { FATES, type InspectedBillboard, type Inspection } from "@/lib/lab";
import { DIGITS, ON_TOP, toPosition, UNDER_LABELS } from "../../map/layers/map-layer";
import { type Palette, type Rgb, withAlpha } from "../../map/palette";
import { FATE_MARKS } from "../fate-marks";

const MOST_LABELLED = 40;
const MOST_OUTLINED = 5000;

export function circleLine(id: string, { at }: Inspection, radiusM: number, colour: Rgb, width: number): Layer {
  return new PathLayer<number>({
    ...ON_TOP,
    id,
    data: radiusM > 0 ? [radiusM] : [],
    getPath: () => circleRing(at, radiusM, 240),
    getColor: colour,
    widthUnits: "pixels",
    getWidth: width,
  });
}

export function ringLayers(inspection: Inspection, palette: Palette): Layer[] {
  const { at, radiusM, ring, cells } = inspection;
  return [
    new PolygonLayer<Inspection["cells"][number]>({
      ...UNDER_LABELS,
      id: "probe-rings",
      data: cells,
      getPolygon: ({ cell }) => cellOutline(cell, at),
      // Alternate rings differ a little more, so that they can be counted.
      getFillColor: ({ k }) =>
        withAlpha(palette.ring, k === 0 ? 0.42 : 0.26 - (0.14 * k) / (ring.k + 1) - (k % 2) * 0.06),
      // So many outlines would hide the map.
      stroked: cells.length <= MOST_OUTLINED,
      getLineColor: withAlpha(palette.ring, 0.5),
      lineWidthUnits: "pixels",
      getLineWidth: 1,
    }),
    new PolygonLayer<[number, number][][]>({
      ...UNDER_LABELS,
      id: "outside-ring",
      // Round a pole, a circle is no polygon in degrees.
      data:
        Math.abs(at.lat) > 85 || holdsCircle(ring, radiusM)
          ? []
          : circleOutsideCells(
              at,
              radiusM,
              cells.map(({ cell }) => cell),
            ),
      getPolygon: (polygon) => polygon,
      stroked: false,
      getFillColor: withAlpha(FATE_MARKS.missed.colour, 0.17),
    }),
    circleLine("held-circle", inspection, heldRadiusM(ring), palette.ink, 1),
  ];
}

export function fateLayers({ billboards }: Inspection, palette: Palette): Layer[] {
  const missed = billboards.filter(({ fate, ringsAway }) => fate === "missed" && ringsAway !== null);
  return [
    new IconLayer<InspectedBillboard>({
      ...ON_TOP,
      id: "fates",
      data: billboards.toSorted((a, b) => FATES.indexOf(b.fate) - FATES.indexOf(a.fate)),
      pickable: true,
      alphaCutoff: 0,
      iconAtlas: drawAtlas(),
      iconMapping: Object.fromEntries(
        FATES.map((fate, index) => [fate, { x: 56 * index, y: 0, width: 48, height: 48, mask: true }]),
      ),
      getIcon: ({ fate }) => fate,
      getPosition: toPosition,
      getColor: ({ fate }) => FATE_MARKS[fate].colour,
      getSize: ({ fate }) => FATE_MARKS[fate].pixels * (billboards.length > 1500 ? 0.6 : 1),
    }),
    new TextLayer<InspectedBillboard>({
      ...DIGITS,
      id: "rings-away",
      data: missed.length <= MOST_LABELLED ? missed : [],
      getText: ({ ringsAway }) => String(ringsAway),
      getPixelOffset: [11, -8],
      getSize: 11,
      getColor: palette.ink,
    }),
  ];
}

function drawAtlas(): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: 56 * FATES.length, height: 48 });
  const context = canvas.getContext("2d");
  FATES.forEach((fate, index) => {
    context?.setTransform(2, 0, 0, 2, 56 * index, 0);
    context?.fill(new Path2D(FATE_MARKS[fate].path));
  });
  return canvas.toDataURL();
}
