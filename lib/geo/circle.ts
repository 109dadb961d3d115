import type { LatLon } from "./bounds";
import { ECCENTRICITY_SQUARED, EQUATOR_M, RADIANS } from "./ecef";

/**
 * The points at `radiusM` over the WGS84 ellipsoid, as a closed ring of [lon, lat]. Longitudes run on
 * past ±180 rather than wrap. Each point is a chord from the centre: far cheaper than a geodesic.
 */
export function circleRing({ lat, lon }: LatLon, radiusM: number, vertices = 64): [number, number][] {
  const [sin, cos] = [Math.sin(lat * RADIANS), Math.cos(lat * RADIANS)];
  const eastRadiusM = EQUATOR_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * sin * sin);
  const northRadiusM = (eastRadiusM ** 3 * (1 - ECCENTRICITY_SQUARED)) / EQUATOR_M ** 2;
  return Array.from({ length: vertices + 1 }, (_, index) => {
    const bearing = (2 * Math.PI * (index % vertices)) / vertices;
    const [northward, eastward] = [Math.cos(bearing), Math.sin(bearing)];
    const curveM = 1 / (northward ** 2 / northRadiusM + eastward ** 2 / eastRadiusM);
    const [out, up] = [curveM * Math.sin(radiusM / curveM), curveM * (Math.cos(radiusM / curveM) - 1)];
    const x = (eastRadiusM + up) * cos - out * northward * sin;
    const y = out * eastward;
    const z = (eastRadiusM * (1 - ECCENTRICITY_SQUARED) + up) * sin + out * northward * cos;
    return [lon + Math.atan2(y, x) / RADIANS, Math.atan2(z, (1 - ECCENTRICITY_SQUARED) * Math.hypot(x, y)) / RADIANS];
  });
}
