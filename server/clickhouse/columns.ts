import type { Bounds } from "@/lib/geo/bounds";
import { RESOLUTIONS } from "@/lib/geo/ring";
import { param, type Sql, sql, trusted } from "./sql";

/** The column that holds a point's H3 cell at this resolution. */
export function cellColumn(resolution: number): Sql {
  if (!RESOLUTIONS.includes(resolution)) throw new Error(`No cell is stored at resolution ${resolution}.`);
  return trusted(`h3_${resolution}`);
}

export const float = (value: number): Sql => param("Float64", value);

export function insideBounds({ west, south, east, north }: Bounds, lat = sql`lat`): Sql {
  const latitudes = sql`${lat} BETWEEN ${float(south)} AND ${float(north)}`;
  return west <= east
    ? sql`${latitudes} AND lon BETWEEN ${float(west)} AND ${float(east)}`
    : sql`${latitudes} AND (lon >= ${float(west)} OR lon <= ${float(east)})`;
}
