import inside from "point-in-polygon-hao";
import { type Bounds, type LatLon, lonBeside, roundedPoint, widthDegrees } from "./bounds";

/** An area's corners with longitudes unwrapped past ±180, so that each edge goes the short way round. */
export function unwrapOutline(corners: LatLon[]): LatLon[] {
  let last = corners[0]?.lon ?? 0;
  const [first, ...rest] = [...corners, ...corners.slice(0, 1)].map(({ lat, lon }) => {
    last = lonBeside(last, lon);
    return { lat, lon: last };
  });
  // An outline that would circle the Earth and never close is taken as it is written.
  return first && Math.abs(last - first.lon) < 180 ? [first, ...rest.slice(0, -1)] : corners;
}

/** An area from a map's unwrapped corners. Long edges are split, or they would be read as going the other way round. */
export function areaFromMap(corners: LatLon[]): LatLon[] {
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length] ?? from;
    const steps = Math.max(1, Math.ceil(Math.abs(to.lon - from.lon) / 120));
    const between = (axis: keyof LatLon, step: number): number => from[axis] + ((to[axis] - from[axis]) * step) / steps;
    return Array.from({ length: steps }, (_, step) =>
      roundedPoint({ lat: between("lat", step), lon: between("lon", step) }),
    );
  });
}

export function areaFromBounds(bounds: Bounds): LatLon[] {
  const { west, south, north } = bounds;
  const east = west + widthDegrees(bounds);
  return areaFromMap([
    { lat: south, lon: west },
    { lat: south, lon: east },
    { lat: north, lon: east },
    { lat: north, lon: west },
  ]);
}

/** A point on the outline is inside. */
export function isInsideArea({ lat, lon }: LatLon, area: LatLon[]): boolean {
  const corners = unwrapOutline(area);
  const west = Math.min(...corners.map((corner) => corner.lon));
  const ring = [...corners, ...corners.slice(0, 1)].map((corner) => [corner.lon, corner.lat]);
  return inside([lon + 360 * Math.ceil((west - lon) / 360), lat], [ring]) !== false;
}
