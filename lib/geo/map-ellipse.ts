import type { LatLon } from "./bounds";
import { ECCENTRICITY_SQUARED, EQUATOR_M, RADIANS } from "./ecef";

/** `halfHeight` is in pixels at zoom 0. The width is `findAspect` times the height. */
export interface MapEllipse extends LatLon {
  halfHeight: number;
}

/** Web Mercator takes the Earth for a sphere, and so draws true circles a little narrow. */
export const findAspect = (lat: number): number =>
  (1 - ECCENTRICITY_SQUARED) / (1 - ECCENTRICITY_SQUARED * Math.sin(lat * RADIANS) ** 2);

/** A true circle as the map shows it, so that it can be drawn with no corners. Its middle lies poleward of the centre. */
export function toMapEllipse({ lat, lon }: LatLon, radiusM: number): MapEllipse {
  const eastRadiusM = EQUATOR_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(lat * RADIANS) ** 2);
  const angle = radiusM / (eastRadiusM * findAspect(lat));
  const project = (radians: number): number => Math.asinh(Math.tan(Math.max(-1.57, Math.min(1.57, radians))));
  const [north, south] = [project(lat * RADIANS + angle), project(lat * RADIANS - angle)];
  return {
    lat: Math.atan(Math.sinh((north + south) / 2)) / RADIANS,
    lon,
    halfHeight: (512 * (north - south)) / (4 * Math.PI),
  };
}
