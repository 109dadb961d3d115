import { type LatLon, lonBeside, roundedPoint } from "./bounds";

/** An area's corners with longitudes that run on past ±180, each edge going the short way round. */
export function unwrapOutline(corners: LatLon[]): LatLon[] {
  let last = corners[0]?.lon ?? 0;
  const [first, ...rest] = [...corners, ...corners.slice(0, 1)].map(({ lat, lon }) => {
    last = lonBeside(last, lon);
    return { lat, lon: last };
  });
  // An outline that would circle the Earth and never close is taken as it is written.
  return first && Math.abs(last - first.lon) < 180 ? [first, ...rest.slice(0, -1)] : corners;
}

/** An area from corners on a map, whose longitudes run on. A long edge gets corners between, or it would go the other way round. */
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
