import { ScatterplotLayer } from "@deck.gl/layers";
import { formatCompact } from "@/lib/format";
import type { BillboardLayer, CellCounts } from "@/lib/map-data";
import type { Values } from "@/lib/score";
import { type Palette, rampColour, withAlpha } from "../palette";
import { cellsLayer } from "./cells-layer";
import { type MapLayer, toPosition, UNDER_LABELS } from "./map-layer";
import { dotPixels, groupSites, type MapSite } from "./sites";

export interface MatchesLayer extends MapLayer {
  /** What the two ends of the colour ramp stand for. */
  scale?: { title: string; low: string; high: string };
}

export function matchCellsLayer(data: CellCounts, palette: Palette): MatchesLayer {
  const most = data.counts.reduce((largest, count) => Math.max(largest, count), 2);
  const getColour = (count: number): ReturnType<typeof withAlpha> =>
    withAlpha(rampColour(palette.ramp, Math.log(count) / Math.log(most)), 0.82);
  return {
    layers: [cellsLayer("match-cells", data, getColour)],
    scale: { title: "matches per cell", low: "1", high: formatCompact(most) },
  };
}

/** A site takes the colour of its best billboard. One with no score is hollow, unless none has a score. */
export function matchPointsLayer(
  sites: MapSite[],
  inventory: BillboardLayer | undefined,
  getScore: (values: Values) => number | null,
  zoom: number,
  palette: Palette,
): MatchesLayer {
  const scores = Float32Array.from(sites, ({ faces }) =>
    faces.reduce((best, face) => Math.max(best, getScore(face) ?? -1), -1),
  );
  // Scores bunch in the middle of their range, so the ramp spans those in view.
  const sorted = scores.filter((score) => score >= 0).sort();
  const [low = 0, high = 0] = [0.03, 0.97].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  const plain = rampColour(palette.ramp, 0.55);
  const isHollow = (index: number): boolean => sorted.length > 0 && (scores[index] ?? 0) < 0;
  const radius = dotPixels(zoom, (inventory?.form === "points" ? groupSites(inventory) : sites).length);
  const layer = new ScatterplotLayer<MapSite>({
    ...UNDER_LABELS,
    id: "matches",
    data: sites,
    pickable: true,
    stroked: true,
    getPosition: toPosition,
    radiusUnits: "pixels",
    lineWidthUnits: "pixels",
    getRadius: radius,
    getLineWidth: (_, { index }) => (isHollow(index) ? 1.25 : radius / 6),
    getLineColor: (_, { index }) => (isHollow(index) ? plain : palette.paper),
    getFillColor: (_, { index }) =>
      isHollow(index)
        ? palette.paper
        : sorted.length > 0
          ? rampColour(palette.ramp, ((scores[index] ?? 0) - low) / (high - low))
          : plain,
    updateTriggers: {
      getFillColor: [getScore, palette],
      getLineColor: [getScore, palette],
      getLineWidth: [getScore, radius],
    },
  });
  const title = sorted.length < sites.length ? "score; hollow is unknown" : "score";
  return {
    layers: [layer],
    ...(sorted.length > 0 && { scale: { title, low: low.toFixed(0), high: high.toFixed(0) } }),
  };
}
