import type { Position } from "geojson";

/**
 * The centre of area of polygons, as [longitude, latitude]. Each is its outer ring and then its holes, as in a
 * GeoJSON MultiPolygon; rings may wind either way and need not be closed. Undefined if a corner is no number.
 */
export function findCentre(polygons: Position[][][]): [number, number] | undefined {
  const [originLon = Number.NaN, originLat = Number.NaN] = polygons[0]?.[0]?.[0] ?? [];
  // Projected coordinates must stay out of range, so that they are noticed.
  const wrap = Math.abs(originLon) <= 180 && Math.abs(originLat) <= 90 ? wrapLongitude : Number;
  let [area, momentX, momentY, corners, sumX, sumY] = [0, 0, 0, 0, 0, 0];
  for (const rings of polygons) {
    for (const [index, ring] of rings.entries()) {
      // Measured from one corner, an outline is whole across the antimeridian and a small one keeps its precision.
      const offsets = ring.map(
        ([lon = Number.NaN, lat = Number.NaN]): Offset => [wrap(lon - originLon), lat - originLat],
      );
      const measure = measureRing(offsets);
      const sign = Math.sign(measure.area) * (index === 0 ? 1 : -1);
      area += sign * measure.area;
      momentX += sign * measure.momentX;
      momentY += sign * measure.momentY;
      corners += offsets.length;
      for (const [x, y] of offsets) [sumX, sumY] = [sumX + x, sumY + y];
    }
  }
  const [x, y] = area > LEAST_AREA ? [momentX / area, momentY / area] : [sumX / corners, sumY / corners];
  if (!Number.isFinite(x + y)) return undefined;
  return [Number(wrap(originLon + x).toFixed(9)), Number((originLat + y).toFixed(9))];
}

type Offset = [number, number];

/** In square degrees, about a square centimetre. An outline with less is a line or a dot. */
const LEAST_AREA = 1e-14;

const wrapLongitude = (degrees: number): number =>
  Math.abs(degrees) > 180 ? degrees - 360 * Math.sign(degrees) : degrees;

/** The shoelace formula. All three are negative for a clockwise ring. */
function measureRing(ring: Offset[]): { area: number; momentX: number; momentY: number } {
  let [area, momentX, momentY] = [0, 0, 0];
  let [lastX, lastY] = ring.at(-1) ?? [0, 0];
  for (const [x, y] of ring) {
    const cross = lastX * y - x * lastY;
    area += cross / 2;
    momentX += ((lastX + x) * cross) / 6;
    momentY += ((lastY + y) * cross) / 6;
    [lastX, lastY] = [x, y];
  }
  return { area, momentX, momentY };
}
