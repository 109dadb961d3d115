import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { holdsCategory, splitCategories } from "@/lib/split-categories";
import { select } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { selectSummaries } from "../datasets/select-rows";
import type { Condition } from "./condition";

/** One row for each pairing of brand and category, so that nothing here reads the places themselves. */
export function selectGroups(...placeSets: StoredDataset[]): Sql {
  return sql`(SELECT * FROM place_groups WHERE ${selectSummaries(placeSets)})`;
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
