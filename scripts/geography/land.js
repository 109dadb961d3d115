import { coastline } from "./sources.js";

/**
 * The world's land: in full detail where `isDetailed`, elsewhere with a vertex about every `stepDegrees`.
 * @param {(lon: number, lat: number) => boolean} isDetailed
 * @param {number} stepDegrees
 * @returns {import("polygon-clipping").MultiPolygon}
 */
export function land(isDetailed, stepDegrees) {
  /** @param {import("polygon-clipping").Ring} ring */
  const thin = (ring) => {
    let [lastLon, lastLat] = [Infinity, Infinity];
    return ring.filter(([lon, lat], index) => {
      const far = Math.hypot(lon - lastLon, lat - lastLat) > stepDegrees;
      if (!far && !isDetailed(lon, lat) && index < ring.length - 1) return false;
      [lastLon, lastLat] = [lon, lat];
      return true;
    });
  };
  return coastline
    .map((polygon) => polygon.map(thin))
    .filter(([outer = []]) => outer.length > 4)
    .map((polygon) => polygon.filter((ring) => ring.length > 4));
}
