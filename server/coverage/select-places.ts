import { allOf, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { ownRadius, placeCondition } from "../conditions/circles-sql";
import { PLACE_NAME } from "../search";

/** A query for the chosen places as `MapPlace`s, but for a NULL `radiusM` where a place takes the search's. */
export function selectPlaces(circles: Circles, condition?: Sql): Sql {
  return sql`
    SELECT key, id, label AS name, lat, lon, radiusM
    FROM (
      SELECT key, id, ${PLACE_NAME} AS label, lat, lon, ${ownRadius(circles)} AS radiusM
      FROM places WHERE ${allOf(placeCondition(circles), condition)}
    )`;
}

/** Answers hold `radiusM` only for a place that has its own. */
export function dropNullRadius<Place extends { radiusM?: number | undefined }>(place: Place): Place {
  const { radiusM, ...rest } = place;
  return radiusM === null ? (rest as Place) : place;
}
