import { select } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { chordOf, placeOf } from "./geometry-sql";
import { type MeritSql, TIE_ORDER } from "./merit";
import { builtNearest, fromStore, rowsInRange } from "./nearest-store";
import type { Page, Placed } from "./order-by-nearest";
import type { Scope } from "./scope";

/** A page from the nearest table, with no join. Undefined if there is no table, or it gives no row. */
export async function rankFromNearest(
  scope: Scope,
  merit: MeritSql | undefined,
  { offset, limit }: Page,
): Promise<Placed[] | undefined> {
  const nearest = builtNearest(scope, "billboards");
  if (!nearest) return undefined;
  const columns = sql`version, key, lat, lon, ${chordOf(sql`nearest`)} AS chordM, ${placeOf(sql`nearest`)} AS place`;
  const query = sql`
    SELECT version, key, h3ToString(geoToH3(lat, lon, 10)) AS finestCell, chordM, place
    FROM (
      ${rowsInRange(nearest, scope.radiusM, columns, nearest.isWhole)}
      ORDER BY ${merit ? sql`${merit.order}, chordM` : sql`chordM`}, ${TIE_ORDER}
      LIMIT ${param("UInt64", limit)} OFFSET ${param("UInt64", offset)}
    )`;
  const placed = await fromStore(scope, () => select<Placed>(query, { lane: "list", signal: scope.signal }));
  return placed?.length ? placed : undefined;
}
