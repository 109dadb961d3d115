import { type LatLon, METRES_PER_DEGREE, wrapLon } from "./geo/bounds";
import { RADIANS } from "./geo/ecef";

/** Far enough in front of a face to see all of it. */
const STANDING_M = 25;

/** Google's Street View by a billboard. With the bearing that it faces, the view is from the front, looking back at it. */
export function buildStreetViewUrl({ lat, lon }: LatLon, facing: number | undefined): string {
  const [degrees, angle] = facing === undefined ? [0, 0] : [STANDING_M / METRES_PER_DEGREE, facing * RADIANS];
  const viewpoint = [
    lat + degrees * Math.cos(angle),
    wrapLon(lon + (degrees * Math.sin(angle)) / Math.cos(lat * RADIANS)),
  ].map((value) => value.toFixed(6));
  const query = new URLSearchParams({ api: "1", map_action: "pano", viewpoint: viewpoint.join() });
  if (facing !== undefined) query.set("heading", String((facing + 180) % 360));
  return `https://www.google.com/maps/@?${query}`;
}
