import { useQueryStates } from "nuqs";
import { type Dataset, getNoun } from "@/lib/dataset";
import { describeFilters } from "@/lib/describe-places";
import { FIELDS, type Field } from "@/lib/fields";
import type { Filter } from "@/lib/filter";
import { isStated, locateColumn } from "@/lib/locate-column";
import { SEARCH_URL } from "@/lib/search-url";
import { labelColumn } from "../filters/filter-labels";

export interface SearchHints {
  /** By the name of its box, what a new point starts with. */
  prefilled: Record<string, string>;
  /** What else would keep it out of the search. */
  note: string | undefined;
}

/** The name of the box for a column that was kept beside the fields. */
export const nameExtra = (header: string): string => `extra ${JSON.stringify(header)}`;

/** What a new point of this dataset needs in order to show in the search on screen. */
export function useSearchHints(dataset: Dataset): SearchHints {
  const [url] = useQueryStates(SEARCH_URL);
  const equal = (column: string, value: string): Filter => ({ column, operator: "=", value });
  const isPlace = dataset.kind === "places";
  const filters = isPlace
    ? [
        ...url.brand.map((brand) => equal("brand", brand)),
        ...(url.category ? [equal("category", url.category)] : []),
        ...url["place-where"],
      ]
    : url.where.filter(({ column, ifPresent }) => !ifPresent || isStated(locateColumn([dataset], column)[0]));

  const prefilled: Record<string, string> = {};
  for (const { column, operator, value } of filters) {
    const name = operator === "=" && findBox(dataset, column);
    if (name) prefilled[name] ??= value;
  }
  const conditions = [
    (isPlace ? url["place-area"] : url.area) && "in the chosen area",
    filters.length > 0 &&
      `where ${describeFilters(filters.map((filter) => ({ ...filter, column: labelColumn(filter.column) })))}`,
  ].filter(Boolean);
  const note = `This search shows only ${getNoun(dataset)}s ${conditions.join(" ")}. Any other is saved, but will not show.`;
  return { prefilled, note: conditions.length > 0 ? note : undefined };
}

/** An amount is never filled in, since its filter may be for another period. */
function findBox(dataset: Dataset, column: string): string | undefined {
  const [located] = locateColumn([dataset], column);
  if (!located) return undefined;
  if (located.field === undefined) return nameExtra(located.header);
  return FIELDS[located.field as Field]?.type === "text" ? located.field : undefined;
}
