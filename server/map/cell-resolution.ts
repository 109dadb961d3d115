import { getHexagonEdgeLengthAvg } from "h3-js";
import { widthDegrees } from "@/lib/geo/bounds";
import { MIN_RESOLUTION, RESOLUTIONS } from "@/lib/geo/ring";
import type { TileBlock } from "@/lib/map-data";

/** The finest resolution whose cells are at least `edgePixels` on screen, and never too many for the block. */
export function cellResolution({ bounds, zoom }: TileBlock, edgePixels: number): number {
  const metresPerDegree = 111_000 * Math.cos((((bounds.north + bounds.south) / 2) * Math.PI) / 180);
  const metresPerPixel = Math.max(
    (360 * metresPerDegree) / (512 * 2 ** zoom),
    (widthDegrees(bounds) * metresPerDegree) / 4000,
  );
  return (
    RESOLUTIONS.findLast((resolution) => getHexagonEdgeLengthAvg(resolution, "m") >= edgePixels * metresPerPixel) ??
    MIN_RESOLUTION
  );
}
