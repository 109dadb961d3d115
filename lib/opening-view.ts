import { type Camera, toPixels, zoomFor } from "./geo/mercator";
import type { RankedBillboard } from "./search-result";

const CIRCLE_PIXELS = 72;
const WINDOW_PIXELS = 190;

/** A view in which circles and rings are plain to see, where the best billboards stand thickest. */
export function openingView(billboards: RankedBillboard[], radiusM: number): Camera | undefined {
  const views = billboards.map((centre) => {
    const zoom = Math.min(16, zoomFor(centre.lat, centre.nearestPlaceRadiusM ?? radiusM, CIRCLE_PIXELS));
    const [x, y] = toPixels(centre, zoom);
    const near = billboards.filter((other) => {
      const [otherX, otherY] = toPixels(other, zoom);
      return Math.max(Math.abs(otherX - x), Math.abs(otherY - y)) < WINDOW_PIXELS;
    });
    const mean = (axis: "lat" | "lon"): number => near.reduce((sum, other) => sum + other[axis], 0) / near.length;
    return {
      worth: near.reduce((sum, other) => sum + other.rank ** -0.5, 0),
      camera: { lat: mean("lat"), lon: mean("lon"), zoom },
    };
  });
  return views.sort((a, b) => b.worth - a.worth)[0]?.camera;
}
