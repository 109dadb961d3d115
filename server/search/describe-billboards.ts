// The ranking carries no text. It is read afterwards: row by row for a page, and by a join for long lists.

import { listUsedFields } from "@/lib/fields";
import type { LatLon } from "@/lib/geo/bounds";
import { arcOfChordM } from "@/lib/geo/chord";
import type { Billboard, NearestPlace } from "@/lib/search-result";
import { cachedRows } from "../clickhouse/cached-query";
import { selectFresh } from "../clickhouse/select";
import { allOf, joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import { ownRadius, placeCondition, placeRadius } from "../conditions/circles-sql";
import { conditionSql } from "../conditions/condition-sql";
import { datasetNameSql } from "../conditions/id-sql";
import type { StoredDataset } from "../datasets/catalogue";
import { selectVersions } from "../datasets/select-rows";
import { sha256 } from "../sha256";
import { chooseStrategy, type Strategy } from "./choose-strategy";
import { arcOfChord, NEAREST_CHORD, NEAREST_PLACE } from "./geometry-sql";
import { prepareJoin } from "./join";
import type { Scope } from "./scope";

/** Few enough cells for the primary key to look each one up. */
export const SHORT_PAGE = 2000;

const listOwnColumns = (datasets: StoredDataset[]): string =>
  ["key", ...listUsedFields("billboards", datasets), "lat", "lon"].join(", ");

export const PLACE_NAME = sql`multiIf(name != '', name, brand != '', brand, category)`;

/** What is needed to look a ranked billboard up, with its nearest place. */
export interface RankedRow {
  version: number;
  key: number;
  finestCell: string;
  chordM: number;
  place: number;
  share: number;
}

export const RANKED_COLUMNS = sql`version, key, h3ToString(h3_10) AS finestCell, ${NEAREST_CHORD} AS chordM, ${NEAREST_PLACE} AS place, share`;

/** The columns of a `Billboard`. */
export function billboardColumns(scope: Scope): Sql {
  return sql`${datasetNameSql(scope.billboardSets)} AS dataset, ${trusted(listOwnColumns(scope.billboardSets))}`;
}

/** A query for every match as a `Billboard` with its `NearestPlace`, `version` and `extra`, unordered. `more` are further columns. */
export async function describedRows(scope: Scope, force?: Partial<Strategy>, more: Sql[] = []): Promise<Sql> {
  const join = await prepareJoin(scope, chooseStrategy(scope, 0, force));
  return describeMatches(scope, join.nearest(["version", "key"]), more);
}

/** The same for only the `count` matches that are nearest to a place, among those that meet a condition. */
export async function describeNearest(scope: Scope, among: Sql, count: number): Promise<Sql> {
  const join = await prepareJoin(scope, chooseStrategy(scope));
  return describeMatches(
    scope,
    sql`
      SELECT version, key, nearest, share FROM (${join.nearest(["version", "key", "id"])}) WHERE ${among}
      ORDER BY ${NEAREST_CHORD}, id, version, key LIMIT ${param("UInt64", count)}`,
  );
}

/** The same for a query of `version`, `key`, `nearest` and `share`. */
export function describeMatches(scope: Scope, matches: Sql, more: Sql[] = []): Sql {
  const { circles } = scope;
  const views = scope.conditions.filter(({ kind }) => kind === "bounds").map(conditionSql);
  return sql`
    SELECT b.* EXCEPT (nearest, share), ${arcOfChord(NEAREST_CHORD)} AS distanceM, radius AS nearestPlaceRadiusM, share AS radiusShare,
      place_id AS nearestPlaceId, label AS nearestPlaceName, CAST(at, 'Tuple(lat Float64, lon Float64)') AS nearestPlaceAt
    FROM (
      SELECT ${joinSql([billboardColumns(scope), ...more], ", ")}, version, extra, nearest, share
      FROM (SELECT * FROM billboards WHERE ${allOf(selectVersions(scope.billboardSets), ...views)}) AS stored
      JOIN (${matches}) AS found USING (version, key)
    ) AS b
    JOIN (
      SELECT key AS place, id AS place_id, ${PLACE_NAME} AS label, (lat, lon) AS at, ${placeRadius(circles)} AS radius
      FROM places WHERE ${placeCondition(circles)}
    ) AS p ON ${NEAREST_PLACE} = place`;
}

/** With `readsExtra`, each has the file's other columns too, as `extra`. */
export async function describePage(
  scope: Scope,
  ranked: RankedRow[],
  signal: AbortSignal | undefined,
  readsExtra = false,
): Promise<(Billboard & NearestPlace)[]> {
  const [billboards, places] = await Promise.all([
    readBillboards(scope, ranked, signal, readsExtra),
    readPlaces(scope, ranked, signal),
  ]);
  const nameByVersion = new Map(scope.billboardSets.map(({ version, name }) => [version, name]));
  return ranked.map(({ chordM, share }, index) => {
    const [stored, place] = [billboards[index], places[index]];
    if (!stored || !place) throw new Error("A ranked row has vanished from its version.");
    const { version, ...billboard } = stored;
    return {
      dataset: nameByVersion.get(version) ?? "",
      ...billboard,
      distanceM: arcOfChordM(chordM),
      nearestPlaceRadiusM: place.radiusM ?? scope.circles.radiusM,
      radiusShare: share,
      nearestPlaceId: place.id,
      nearestPlaceName: place.label,
      nearestPlaceAt: { lat: place.lat, lon: place.lon },
    };
  });
}

type StoredBillboard = Omit<Billboard, "dataset"> & { version: number };

/** Moving a slider mostly reorders the same rows, so each row is cached separately. */
function readBillboards(
  { billboardSets }: Scope,
  ranked: RankedRow[],
  signal: AbortSignal | undefined,
  readsExtra: boolean,
): Promise<(StoredBillboard | undefined)[]> {
  const columns = listOwnColumns(billboardSets) + (readsExtra ? ", extra" : "");
  const toCacheKey = ({ version, key }: Pick<RankedRow, "version" | "key">): string => `${columns} ${version} ${key}`;
  return cachedRows(ranked, toCacheKey, async (unknown) => {
    // As text, since a cell is too large for a number.
    const cells = param("Array(UInt64)", `[${unknown.map((row) => BigInt(`0x${row.finestCell}`))}]`);
    const keys = unknown.map(({ key }) => key);
    const rows = await selectFresh<StoredBillboard>(
      sql`
        SELECT version, ${trusted(columns)} FROM billboards
        WHERE ${selectVersions(billboardSets)} AND h3_10 IN ${cells} AND key IN ${param("Array(UInt32)", keys)}`,
      { signal },
    );
    return rows.map((row) => [toCacheKey(row), row]);
  });
}

type StoredPlace = LatLon & { key: number; id: string; label: string; radiusM: number | null };

function readPlaces(
  { circles }: Scope,
  ranked: RankedRow[],
  signal: AbortSignal | undefined,
): Promise<(StoredPlace | undefined)[]> {
  const radii = circles.ownRadii ? sha256(JSON.stringify(circles.ownRadii)) : "";
  const toCacheKey = (key: number): string => `place ${circles.placeSet.version} ${key} ${radii}`;
  const keys = ranked.map(({ place }) => place);
  return cachedRows(keys, toCacheKey, async (unknown) => {
    const rows = await selectFresh<StoredPlace>(
      sql`
        SELECT key, id, ${PLACE_NAME} AS label, lat, lon, ${ownRadius(circles)} AS radiusM FROM places
        WHERE ${placeCondition(circles)} AND key IN ${param("Array(UInt32)", [...new Set(unknown)])}`,
      { signal },
    );
    return rows.map((row) => [toCacheKey(row.key), row]);
  });
}
