import type { LatLon } from "@/lib/geo/bounds";
import { arcOfChordM } from "@/lib/geo/chord";
import type { Billboard, NearestPlace } from "@/lib/search-result";
import { cachedRows } from "../clickhouse/cached-query";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { versionList } from "../datasets/select-rows";
import type { RankedRow } from "./order-by-nearest";
import type { Scope } from "./scope";

/** Few enough cells for the primary key to look each one up. */
const BATCH = 2000;

const OWN_COLUMNS = sql`key, id, name, format, vendor, market, lat, lon, reach, cost`;

export const PLACE_NAME = sql`multiIf(name != '', name, brand != '', brand, category)`;

export function datasetName({ billboardSets }: Pick<Scope, "billboardSets">): Sql {
  const names = param(
    "Array(String)",
    billboardSets.map((dataset) => dataset.name),
  );
  return sql`${names}[indexOf(${versionList(billboardSets)}, version)]`;
}

/** The columns of a `Billboard`. */
export function billboardColumns(scope: Scope): Sql {
  return sql`${datasetName(scope)} AS dataset, ${OWN_COLUMNS}`;
}

/** Reads the text of the rows to be shown, which the ranking itself never carries. */
export async function describeBillboards(scope: Scope, ranked: RankedRow[]): Promise<(Billboard & NearestPlace)[]> {
  const described = [];
  for (let start = 0; start < ranked.length; start += BATCH) {
    described.push(...(await describeBatch(scope, ranked.slice(start, start + BATCH))));
  }
  return described;
}

async function describeBatch(scope: Scope, ranked: RankedRow[]): Promise<(Billboard & NearestPlace)[]> {
  const [billboards, places] = await Promise.all([readBillboards(scope, ranked), readPlaces(scope, ranked)]);
  const nameByVersion = new Map(scope.billboardSets.map(({ version, name }) => [version, name]));
  return ranked.map(({ chordM }, index) => {
    const [stored, place] = [billboards[index], places[index]];
    if (!stored || !place) throw new Error("A ranked row has vanished from its version.");
    const { version, ...billboard } = stored;
    return {
      dataset: nameByVersion.get(version) ?? "",
      ...billboard,
      distanceM: arcOfChordM(chordM),
      nearestPlaceId: place.id,
      nearestPlaceName: place.label,
      nearestPlaceAt: { lat: place.lat, lon: place.lon },
    };
  });
}

type StoredBillboard = Omit<Billboard, "dataset"> & { version: number };

/** Moving a slider mostly reorders the same rows, so each row is cached separately. */
function readBillboards({ inventory, signal }: Scope, ranked: RankedRow[]): Promise<(StoredBillboard | undefined)[]> {
  const toCacheKey = ({ version, key }: Pick<RankedRow, "version" | "key">): string => `billboard ${version} ${key}`;
  return cachedRows(ranked, toCacheKey, async (unknown) => {
    // As text, since a cell is too large for a number.
    const cells = param("Array(UInt64)", `[${unknown.map((row) => BigInt(`0x${row.finestCell}`))}]`);
    const keys = unknown.map(({ key }) => key);
    const rows = await select<StoredBillboard>(
      sql`SELECT version, ${OWN_COLUMNS} FROM billboards WHERE ${inventory} AND h3_10 IN ${cells} AND key IN ${param("Array(UInt32)", keys)}`,
      { signal },
    );
    return rows.map((row) => [toCacheKey(row), row]);
  });
}

type StoredPlace = LatLon & { key: number; id: string; label: string };

function readPlaces({ placeSet, places, signal }: Scope, ranked: RankedRow[]): Promise<(StoredPlace | undefined)[]> {
  const toCacheKey = (key: number): string => `place ${placeSet.version} ${key}`;
  const keys = ranked.map(({ place }) => place);
  return cachedRows(keys, toCacheKey, async (unknown) => {
    const rows = await select<StoredPlace>(
      sql`SELECT key, id, ${PLACE_NAME} AS label, lat, lon FROM places WHERE ${places} AND key IN ${param("Array(UInt32)", unknown)}`,
      { signal },
    );
    return rows.map((row) => [toCacheKey(row.key), row]);
  });
}
