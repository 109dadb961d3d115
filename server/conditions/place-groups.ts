import { foldLabel } from "@/lib/fold-label";
import type { PlaceGroup, PlaceGroupsRequest } from "@/lib/place-group";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { holdsCategory, splitCategories } from "@/lib/split-categories";
import { select } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { findDataset, readCatalogue } from "../datasets/catalogue";
import { selectSummaries } from "../datasets/select-rows";
import type { Condition } from "./condition";

const SUGGESTIONS_PER_FIELD = 8;

/** One row for each pairing of brand and category, so that nothing here reads the places themselves. */
function selectGroups(placeSet: StoredDataset): Sql {
  return sql`(SELECT * FROM place_groups WHERE ${selectSummaries([placeSet])})`;
}

type Group = Pick<Question, "brands" | "category">;

/** The places with one stored category, which may list several. */
interface CategoryCell {
  key: string;
  total: number;
  /** Which of the wanted brands they have. */
  present: string[];
}

async function findCells(
  placeSet: StoredDataset,
  { brands, category }: Group,
  signal?: AbortSignal,
): Promise<CategoryCell[]> {
  const [wanted, categoryKey] = [param("Array(String)", brands.map(foldLabel)), foldLabel(category ?? "")];
  const mayMatch = allOf(
    brands.length > 0 ? sql`brand_key IN ${wanted}` : undefined,
    category
      ? sql`position(category_key, ${param("String", splitCategories(categoryKey)[0] ?? categoryKey)}) > 0`
      : undefined,
  );
  const cells = await select<CategoryCell>(
    sql`
      SELECT key, sum(count) AS total, groupArrayIf(brand_key, count > 0 AND has(${wanted}, brand_key)) AS present
      FROM (
        SELECT ${category ? sql`category_key` : sql`''`} AS key, brand_key, sum(places) AS count
        FROM ${selectGroups(placeSet)} WHERE ${mayMatch} GROUP BY key, brand_key)
      GROUP BY key ORDER BY key`,
    { signal },
  );
  return cells.filter(({ key }) => holdsCategory(key, categoryKey));
}

/** No condition at all for every place. A category becomes the stored keys that hold it, which the sort key serves. */
export async function chooseGroup(placeSet: StoredDataset, group: Group, signal?: AbortSignal): Promise<Condition[]> {
  const brandKeys = group.brands.map(foldLabel);
  if (!group.category) return brandKeys.length > 0 ? [{ kind: "group", brandKeys }] : [];
  const cells = await findCells(placeSet, group, signal);
  const categoryKeys = cells.length > 0 ? cells.map(({ key }) => key) : [foldLabel(group.category)];
  return [{ kind: "group", brandKeys, categoryKeys }];
}

/** How many places are of the brands and the category. Refuses one that no place has. It shares `chooseGroup`'s query. */
export async function countGroup(placeSet: StoredDataset, group: Group, signal?: AbortSignal): Promise<number> {
  const { brands, category } = group;
  if (brands.length === 0 && !category) return placeSet.rows;
  const cells = await findCells(placeSet, group, signal);
  const [total, present] = [cells.reduce((sum, cell) => sum + cell.total, 0), cells.flatMap((cell) => cell.present)];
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
  const groups = await select<PlaceGroup>(
    sql`(
      SELECT 'brand' AS field, argMax(brand, places) AS label, sum(places) AS count
      FROM ${selectGroups(placeSet)} WHERE brand_key != '' AND position(brand_key, ${typed}) > 0
      GROUP BY brand_key HAVING count > 0
      ORDER BY brand_key = ${typed} DESC, startsWith(brand_key, ${typed}) DESC, count DESC, label
      LIMIT ${param("UInt8", SUGGESTIONS_PER_FIELD)}
    ) UNION ALL (
      SELECT 'category' AS field, argMax(category, places) AS label, sum(places) AS count
      FROM ${selectGroups(placeSet)} WHERE category_key != '' AND position(category_key, ${typed}) > 0
      GROUP BY category_key HAVING count > 0 ORDER BY count DESC, label)`,
    { signal },
  );
  const cells = groups.filter(({ field }) => field === "category");
  return [...groups.filter(({ field }) => field === "brand"), ...rankCategories(cells, foldLabel(text))];
}

/** A place counts once for each category in its cell, however often the cell names it. */
function rankCategories(cells: PlaceGroup[], typed: string): PlaceGroup[] {
  const categories = new Map<string, PlaceGroup>();
  for (const cell of cells) {
    for (const [key, label] of new Map(splitCategories(cell.label).map((name) => [foldLabel(name), name]))) {
      const known = categories.get(key);
      if (known) known.count += cell.count;
      else if (key.includes(typed)) categories.set(key, { ...cell, label });
    }
  }
  const measureFit = (key: string): number => Number(key === typed) + Number(key.startsWith(typed));
  return [...categories]
    .sort(([a, one], [b, other]) => measureFit(b) - measureFit(a) || other.count - one.count || (a < b ? -1 : 1))
    .slice(0, SUGGESTIONS_PER_FIELD)
    .map(([, group]) => group);
}
