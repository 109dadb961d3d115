import { ScatterplotLayer, TextLayer } from "@deck.gl/layers";
import { toPixels } from "@/lib/geo/mercator";
import type { RankedBillboard } from "@/lib/search-result";
import type { Palette } from "../palette";
import { DIGITS, type MapLayer, ON_TOP, toPosition } from "./map-layer";

const markerPixels = ({ rank }: RankedBillboard): number =>
  rank <= 10 ? 12 : 4 + 2.9 * Math.max(2, String(rank).length);

/** The listed billboards, numbered. One whose number would hide a better one's is a plain dot until the map closes in. */
export function ranksLayer(billboards: RankedBillboard[], zoom: number, palette: Palette): MapLayer {
  const numbered: RankedBillboard[] = [];
  for (const billboard of billboards) {
    const [x, y] = toPixels(billboard, zoom);
    const hides = (other: RankedBillboard): boolean => {
      const [otherX, otherY] = toPixels(other, zoom);
      return Math.hypot(x - otherX, y - otherY) < markerPixels(billboard) + markerPixels(other);
    };
    if (!numbered.some(hides)) numbered.push(billboard);
  }
  const markers = new ScatterplotLayer<RankedBillboard>({
    ...ON_TOP,
    id: "ranks",
    data: [...billboards.filter((billboard) => !numbered.includes(billboard)), ...numbered],
    pickable: true,
    stroked: true,
    getPosition: toPosition,
    radiusUnits: "pixels",
    lineWidthUnits: "pixels",
    getRadius: (billboard) => (numbered.includes(billboard) ? markerPixels(billboard) : 4),
    getFillColor: palette.ink,
    getLineColor: palette.paper,
    getLineWidth: 1.5,
  });
  const numbers = new TextLayer<RankedBillboard>({
    ...DIGITS,
    id: "rank-numbers",
    data: numbered,
    getText: ({ rank }) => String(rank),
    getSize: ({ rank }) => (rank <= 10 ? 13 : 11),
    getColor: palette.paper,
  });
  return { layers: [markers, numbers], note: numbered.length < billboards.length ? "dots where crowded" : undefined };
}
