import { boundsOfPoint, type LatLon, padBounds } from "./geo/bounds";
import { arcOfChordM } from "./geo/chord";
import { toEcef } from "./geo/ecef";
import type { MapPlace } from "./map-data";

/**
 * For each match, the least of distance ÷ radius over the places. The map works this out from what it has loaded, so
 * that a change of weights asks for nothing. `matches` are in order of latitude.
 */
export function computeRadiusShares(matches: LatLon[], places: MapPlace[], radiusM: number): number[] {
  const positions = matches.map(toEcef);
  const shares = matches.map(() => 1);
  for (const place of places) {
    const ownM = place.radiusM ?? radiusM;
    const { south, north } = padBounds(boundsOfPoint(place), ownM);
    const [x, y, z] = toEcef(place);
    const end = countSouthOf(matches, north);
    for (let index = countSouthOf(matches, south); index < end; index++) {
      const at = positions[index] ?? [0, 0, 0];
      const chordM = Math.sqrt((at[0] - x) ** 2 + (at[1] - y) ** 2 + (at[2] - z) ** 2);
      if (chordM < ownM * (shares[index] ?? 1)) shares[index] = Math.min(1, arcOfChordM(chordM) / ownM);
    }
  }
  return shares;
}

function countSouthOf(points: LatLon[], lat: number): number {
  let [low, high] = [0, points.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((points[middle]?.lat ?? lat) < lat) low = middle + 1;
    else high = middle;
  }
  return low;
}
