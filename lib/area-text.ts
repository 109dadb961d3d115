import { areaFromBounds } from "./geo/area";
import type { LatLon } from "./geo/bounds";
import { latLonSchema } from "./geo/schemas";

export const areaText = (corners: LatLon[]): string => corners.map(({ lat, lon }) => `${lat},${lon}`).join("_");

/** Reads a box as "W,S,E,N", or three or more corners as "LAT,LON", with spaces, semicolons or _ between them. */
export function parseArea(text: string): LatLon[] | null {
  const groups = text
    .replace(/\s*,\s*/g, ",")
    .split(/[\s;_]+/)
    .filter(Boolean)
    .map((group) => group.split(",").map((number) => (number ? Number(number) : Number.NaN)));
  if (groups.length === 1 && groups[0]?.length === 4) return readBox(groups[0]);
  const corners = groups.map(([lat, lon, ...more]) => more.length === 0 && { lat, lon });
  return latLonSchema.array().min(3).safeParse(corners).data ?? null;
}

function readBox([west = 0, south = 0, east = 0, north = 0]: number[]): LatLon[] | null {
  const diagonal = [
    { lat: south, lon: west },
    { lat: north, lon: east },
  ];
  if (!latLonSchema.array().safeParse(diagonal).success || south >= north || west === east) return null;
  return areaFromBounds({ west, south, east, north });
}
