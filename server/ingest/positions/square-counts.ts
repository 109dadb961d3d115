import type { Bounds } from "@/lib/geo/bounds";

/** The rows in one square degree, and the box round them. Its latitudes may pass ±90, as a swapped row's do. */
export interface Patch extends Bounds {
  rows: number;
}

/** A square's mirror and its swap are squares too. */
export const findSquare = (lat: number, lon: number): number => findBand(lat) * 512 + findBand(lon);
const findBand = (degrees: number): number => 2 * Math.floor(Math.abs(degrees)) + (degrees < 0 ? 1 : 0);

/** Counts a file's rows by square degree, so its memory does not grow with the file. */
export class SquareCounts {
  private readonly squares = new Map<number, Patch>();

  add(lat: number, lon: number): void {
    const square = findSquare(lat, lon);
    const patch = this.squares.get(square);
    if (!patch) {
      this.squares.set(square, { rows: 1, south: lat, north: lat, west: lon, east: lon });
      return;
    }
    patch.rows++;
    if (lat < patch.south) patch.south = lat;
    else if (lat > patch.north) patch.north = lat;
    if (lon < patch.west) patch.west = lon;
    else if (lon > patch.east) patch.east = lon;
  }

  list(): Patch[] {
    return [...this.squares.values()];
  }
}

export const KM_PER_DEGREE = 111.195;

/** The gap between two boxes, on a flat map. It is rough over long distances, which is enough to tell near from far. */
export function measureGapKm(a: Bounds, b: Bounds): number {
  const north = Math.max(0, a.south - b.north, b.south - a.north);
  const apart = Math.max(0, a.west - b.east, b.west - a.east);
  const east = Math.min(apart, 360 - apart) * Math.cos(((a.south + b.south) * Math.PI) / 360);
  return KM_PER_DEGREE * Math.sqrt(north * north + east * east);
}

export const measureNearestKm = (box: Bounds, others: Bounds[]): number =>
  others.reduce((least, other) => Math.min(least, measureGapKm(box, other)), Number.POSITIVE_INFINITY);
