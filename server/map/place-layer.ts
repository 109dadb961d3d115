import type { MapPlace, PlaceCluster, PlaceLayer, TileBlock } from "@/lib/map-data";
import { cellColumn } from "../clickhouse/columns";
import { type SelectOptions, select } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { PLACE_NAME } from "../search/describe-billboards";
import { type Scope, withinBounds } from "../search/scope";
import { cellResolution } from "./cell-resolution";

export const MAX_PLACE_POINTS = 3000;

/** The places whose circles reach into a block of tiles. */
export async function placeLayer(scope: Scope, block: TileBlock): Promise<PlaceLayer> {
  const { places, placeCount, signal } = await withinBounds(scope, block.bounds);
  const options: SelectOptions = { lane: "heavy", signal };
  if (placeCount <= MAX_PLACE_POINTS) {
    const query = sql`SELECT key, id, label AS name, lat, lon FROM (SELECT key, id, ${PLACE_NAME} AS label, lat, lon FROM places WHERE ${places})`;
    return { form: "points", places: await select<MapPlace>(query, options) };
  }
  // Averaging x and y rather than longitudes keeps a cluster in place across longitude 180.
  const query = sql`
    SELECT round(avg(latitude), 5) AS lat, round(degrees(atan2(avg(y), avg(x))), 5) AS lon, count() AS count
    FROM (SELECT lat AS latitude, x, y, ${cellColumn(cellResolution(block, 8))} AS cell FROM places WHERE ${places})
    GROUP BY cell`;
  return { form: "clusters", clusters: await select<PlaceCluster>(query, options) };
}
