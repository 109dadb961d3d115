import { foldLabel } from "@/lib/fold-label";
import type { PlaceGroup, PlaceGroupsRequest } from "@/lib/place-group";
import { select, selectOne } from "../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { selectSummaries } from "../datasets/select-rows";

const SUGGESTIONS_PER_FIELD = 8;

/** One row for each pairing of brand and category, so that nothing here reads the places themselves. */
function selectGroups(placeSet: StoredDataset): Sql {
  return sql`(SELECT * FROM place_groups WHERE ${selectSummaries([placeSet])})`;
}

/** How many places meet `choice`, a condition on `brand_key` and `category_key`, and which brands have none. */
export async function countPlaces(
  placeSet: StoredDataset,
  choice: Sql,
  brandKeys: string[],
): Promise<{ total: number; absent: string[] }> {
  const wanted = param("Array(String)", brandKeys);
  const { total, present } = await selectOne<{ total: number; present: string[] }>(sql`
    SELECT sum(count) AS total, groupArrayIf(brand_key, count > 0 AND has(${wanted}, brand_key)) AS present
    FROM (SELECT brand_key, sum(places) AS count FROM ${selectGroups(placeSet)} WHERE ${choice} GROUP BY brand_key)`);
  return { total, absent: brandKeys.filter((key) => !present.includes(key)) };
}

/** The brands and categories that contain the typed text: an exact match first, then prefixes, then the largest. */
export async function suggestPlaceGroups(
  { places, text }: PlaceGroupsRequest,
  signal?: AbortSignal,
): Promise<PlaceGroup[]> {
  const placeSet = findDataset(await readCatalogue(), "places", places);
  const typed = param("String", foldLabel(text));
  const best = (field: PlaceGroup["field"]): Sql => {
    const key = trusted(`${field}_key`);
    return sql`(
      SELECT ${param("String", field)} AS field, argMax(${trusted(field)}, places) AS label, sum(places) AS count
      FROM ${selectGroups(placeSet)} WHERE ${key} != '' AND position(${key}, ${typed}) > 0
      GROUP BY ${key} HAVING count > 0
      ORDER BY ${key} = ${typed} DESC, startsWith(${key}, ${typed}) DESC, count DESC, label
      LIMIT ${param("UInt8", SUGGESTIONS_PER_FIELD)})`;
  };
  const groups = await select<PlaceGroup>(joinSql([best("brand"), best("category")], " UNION ALL "), { signal });
  return groups.toSorted((a, b) => a.field.localeCompare(b.field));
}
