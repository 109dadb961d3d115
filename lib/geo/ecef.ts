import type { LatLon } from "./bounds";

export const EQUATOR_M = 6_378_137;
export const ECCENTRICITY_SQUARED = 0.0066943799901413165;
export const RADIANS = Math.PI / 180;

/** Metres from the Earth's centre on the WGS84 ellipsoid, as the tables store them. */
export function toEcef({ lat, lon }: LatLon): [number, number, number] {
  const [sin, cos] = [Math.sin(lat * RADIANS), Math.cos(lat * RADIANS)];
  const radiusM = EQUATOR_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * sin * sin);
  return [
    radiusM * cos * Math.cos(lon * RADIANS),
    radiusM * cos * Math.sin(lon * RADIANS),
    radiusM * (1 - ECCENTRICITY_SQUARED) * sin,
  ];
}
