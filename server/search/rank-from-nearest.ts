import { select } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { unpackChord, unpackPlace } from "./geometry-sql";
import { builtNearest, fromStore, rowsInRange } from "./nearest-store";
import type { Page, RankedRow } from "./order-by-nearest";
import type { Scope } from "./scope";
import { type SortKeySql, TIE_ORDER } from "./sort-key";

/** A page from the nearest table, with no join. Undefined if there is no table, or it gives no row. */
export async function rankFromNearest(
  scope: Scope,
  sortKey: SortKeySql | undefined,
  { offset, limit }: Page,
): Promise<RankedRow[] | undefined> {
  const nearest = builtNearest(scope, "billboards");
  if (!nearest) return undefined;
  const columns = sql`version, key, lat, lon, ${unpackChord(sql`nearest`)} AS chordM, ${unpackPlace(sql`nearest`)} AS place`;
  const query = sql`
    SELECT version, key, h3ToString(geoToH3(lat, lon, 10)) AS finestCell, chordM, place
    FROM (
      ${rowsInRange(nearest, scope.radiusM, columns, nearest.isWhole)}
      ORDER BY ${sortKey ? sql`${sortKey.order}, chordM` : sql`chordM`}, ${TIE_ORDER}
      LIMIT ${param("UInt64", limit)} OFFSET ${param("UInt64", offset)}
    )`;
  const ranked = await fromStore(scope, () => select<RankedRow>(query, { lane: "list", signal: scope.signal }));
  return ranked?.length ? ranked : undefined;
}
