import { arcOfChordM } from "@/lib/geo/chord";
import type { Billboard, NearestPlace } from "@/lib/search-result";
import { select } from "../db/select";
import { param, type Sql, sql } from "../db/sql";
import type { Placed } from "./order-by-nearest";
import type { Scope } from "./scope";

/** Keeps each parameter under ClickHouse's limit on the length of one. */
const BATCH = 2000;

export const PLACE_NAME = sql`multiIf(name != '', name, brand != '', brand, category)`;

export function datasetName({ billboardSets }: Pick<Scope, "billboardSets">): Sql {
  const versions = param(
    "Array(UInt64)",
    billboardSets.map((dataset) => dataset.version),
  );
  const names = param(
    "Array(String)",
    billboardSets.map((dataset) => dataset.name),
  );
  return sql`${names}[indexOf(${versions}, version)]`;
}

/** The columns of a `Billboard`. */
export function billboardColumns(scope: Scope): Sql {
  return sql`${datasetName(scope)} AS dataset, key, id, name, format, vendor, market, lat, lon, reach, cost`;
}

/** Reads the text of the rows to be shown, which the ranking itself never carries. */
export async function describeBillboards(scope: Scope, placed: Placed[]): Promise<(Billboard & NearestPlace)[]> {
  const described = [];
  for (let start = 0; start < placed.length; start += BATCH) {
    described.push(...(await describeBatch(scope, placed.slice(start, start + BATCH))));
  }
  return described;
}

async function describeBatch(scope: Scope, placed: Placed[]): Promise<(Billboard & NearestPlace)[]> {
  const options = { signal: scope.signal };
  // As text, since a cell is too large for a number.
  const cells = param("Array(UInt64)", `[${placed.map((row) => BigInt(`0x${row.finestCell}`))}]`);
  const [billboards, places] = await Promise.all([
    select<Billboard>(
      sql`
        SELECT ${billboardColumns(scope)} FROM billboards
        WHERE ${scope.inventory} AND h3_10 IN ${cells} AND key IN ${param(
          "Array(UInt32)",
          placed.map((row) => row.key),
        )}`,
      options,
    ),
    select<{ key: number; id: string; label: string; lat: number; lon: number }>(
      sql`
        SELECT key, id, ${PLACE_NAME} AS label, lat, lon FROM places
        WHERE ${scope.places} AND key IN ${param(
          "Array(UInt32)",
          placed.map((row) => row.place),
        )}`,
      options,
    ),
  ]);
  const versionOf = new Map(scope.billboardSets.map((dataset) => [dataset.name, dataset.version]));
  const billboardAt = new Map(billboards.map((row) => [`${versionOf.get(row.dataset)} ${row.key}`, row]));
  const placeAt = new Map(places.map((row) => [row.key, row]));
  return placed.map(({ version, key, chordM, place: placeKey }) => {
    const [billboard, place] = [billboardAt.get(`${version} ${key}`), placeAt.get(placeKey)];
    if (!billboard || !place) throw new Error("A ranked row has vanished from its version.");
    return {
      ...billboard,
      distanceM: arcOfChordM(chordM),
      nearestPlaceId: place.id,
      nearestPlaceName: place.label,
      nearestPlaceAt: { lat: place.lat, lon: place.lon },
    };
  });
}
