import type { Layer } from "@deck.gl/core";
import { ScatterplotLayer } from "@deck.gl/layers";
import { formatCompact } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import type { CellCounts } from "@/lib/map-data";
import { type Palette, type Rgb, rampColour, withAlpha } from "../palette";
import { cellsLayer } from "./cells-layer";
import { DOTS, type MapLayer, UNDER_LABELS } from "./map-layer";

export interface MatchCells extends MapLayer {
  /** The count that the ramp's high end stands for. Its low end is 1. */
  most: string;
}

export function matchCellsLayer(data: CellCounts, ramp: Rgb[]): MatchCells {
  const most = data.counts.reduce((largest, count) => Math.max(largest, count), 2);
  const getColour = (count: number): ReturnType<typeof withAlpha> =>
    withAlpha(rampColour(ramp, Math.log(count) / Math.log(most)), 0.82);
  return { layers: [cellsLayer("match-cells", data, getColour)], most: formatCompact(most) };
}

/** A site with no colour is hollow. */
export function matchPointsLayer<Site extends LatLon>(
  sites: Site[],
  getColour: (site: Site) => Rgb | undefined,
  radiusPixels: number,
  { paper, rest }: Palette,
): Layer {
  return new ScatterplotLayer<Site>({
    ...DOTS,
    ...UNDER_LABELS,
    id: "matches",
    // deck.gl cannot tell one function from another, so a new list makes it ask again.
    data: [...sites],
    pickable: true,
    getRadius: (site) => radiusPixels * (getColour(site) ? 1 : 0.7),
    getLineWidth: (site) => (getColour(site) ? radiusPixels / 6 : 1),
    getLineColor: (site) => (getColour(site) ? paper : rest),
    getFillColor: (site) => getColour(site) ?? paper,
  });
}
