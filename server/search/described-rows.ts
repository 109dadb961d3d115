import { type Sql, sql } from "../clickhouse/sql";
import { allNearest } from "./all-nearest";
import { billboardColumns, PLACE_NAME } from "./describe-billboards";
import { arcOfChord, unpackChord, unpackPlace } from "./geometry-sql";
import type { Scope } from "./scope";

/** A query for every match as a `Billboard` with its `NearestPlace`, `version` and `extra`, unordered. */
export async function describedRows(scope: Scope, areFew = false): Promise<Sql> {
  return sql`
    SELECT b.* EXCEPT (nearest), ${arcOfChord(unpackChord(sql`nearest`))} AS distanceM, place_id AS nearestPlaceId, label AS nearestPlaceName,
      CAST(at, 'Tuple(lat Float64, lon Float64)') AS nearestPlaceAt
    FROM (
      SELECT ${billboardColumns(scope)}, version, extra, nearest
      FROM (SELECT * FROM billboards WHERE ${scope.inventory}) AS stored JOIN (${await allNearest(scope, areFew)}) AS found USING (version, key)
    ) AS b
    JOIN (SELECT key AS place, id AS place_id, ${PLACE_NAME} AS label, (lat, lon) AS at FROM places WHERE ${scope.places}) AS p
      ON ${unpackPlace(sql`nearest`)} = place`;
}
