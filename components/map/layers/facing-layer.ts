import type { Layer } from "@deck.gl/core";
import { IconLayer } from "@deck.gl/layers";
import { parseFacing } from "@/lib/facing";
import type { LatLon } from "@/lib/geo/bounds";
import type { Rgb } from "../palette";
import { ON_TOP, toPosition, UNDER_LABELS } from "./map-layer";

export const FIRST_FACING_ZOOM = 15;
const WEDGE_PIXELS = 7;
const ICON = 64;
const ICONS = { wedge: { x: 0, y: 0, width: ICON, height: ICON, mask: true } };

/** A billboard, and the disc that its wedge stands out of. */
export interface Faced extends LatLon {
  facing?: string | undefined;
  colour: Rgb;
  radiusPixels: number;
}

let atlas: HTMLCanvasElement | undefined;

function drawWedge(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: ICON, height: ICON });
  canvas.getContext("2d")?.fill(new Path2D("M32 1 47 24H17Z"));
  return canvas;
}

/** A wedge towards where each billboard faces. One whose facing is unreadable has none. */
export function facingLayers(id: string, billboards: Faced[], isOnTop = false): Layer[] {
  const data = billboards.flatMap((billboard) => {
    const bearing = parseFacing(billboard.facing ?? "");
    return bearing === undefined ? [] : { ...billboard, bearing };
  });
  if (data.length === 0) return [];
  atlas ??= drawWedge();
  return [
    new IconLayer<(typeof data)[number]>({
      ...(isOnTop ? ON_TOP : UNDER_LABELS),
      id,
      data,
      iconAtlas: atlas,
      iconMapping: ICONS,
      getIcon: () => "wedge",
      getPosition: toPosition,
      getAngle: ({ bearing }) => -bearing,
      getSize: ({ radiusPixels }) => 2 * (radiusPixels + WEDGE_PIXELS),
      getColor: ({ colour }) => colour,
    }),
  ];
}
