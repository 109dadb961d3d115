import { foldLabel } from "@/lib/fold-label";
import type { PlaceGroup, PlaceGroupsRequest } from "@/lib/place-group";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { select, selectOne } from "../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { selectSummaries } from "../datasets/select-rows";
import type { Condition } from "./condition";
import { conditionSql } from "./condition-sql";

const SUGGESTIONS_PER_FIELD = 8;

/** One row for each pairing of brand and category, so that nothing here reads the places themselves. */
function selectGroups(placeSet: StoredDataset): Sql {
  return sql`(SELECT * FROM place_groups WHERE ${selectSummaries([placeSet])})`;
}

type Group = Pick<Question, "brands" | "category">;

/** No condition at all for every place. */
export function chooseGroup({ brands, category }: Group): Condition[] {
  if (brands.length === 0 && !category) return [];
  return [{ kind: "group", brandKeys: brands.map(foldLabel), categoryKey: category ? foldLabel(category) : undefined }];
}

/** How many places are of the brands and the category. Refuses one that no place has. */
export async function countGroup(placeSet: StoredDataset, group: Group, signal?: AbortSignal): Promise<number> {
  const { brands, category } = group;
  const [condition] = chooseGroup(group);
  if (!condition) return placeSet.rows;
  const wanted = param("Array(String)", brands.map(foldLabel));
  const { total, present } = await selectOne<{ total: number; present: string[] }>(
    sql`
      SELECT sum(count) AS total, groupArrayIf(brand_key, count > 0 AND has(${wanted}, brand_key)) AS present
      FROM (SELECT brand_key, sum(places) AS count FROM ${selectGroups(placeSet)} WHERE ${conditionSql(condition)} GROUP BY brand_key)`,
    { signal },
  );
  const missing = brands.filter((brand) => !present.includes(foldLabel(brand))).map((brand) => `"${brand}"`);
  if (missing.length === 0 && total > 0) return total;
  const named = [missing.length > 0 && `the brand ${missing.join(" or ")}`, category && `the category "${category}"`];
  throw new Refusal(`No place in "${placeSet.name}" has ${named.filter(Boolean).join(" and ")}.`, "not-found");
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
