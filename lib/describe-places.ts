import type { Question } from "./search-request";

const anyOf = new Intl.ListFormat("en", { type: "disjunction" });

/** The chosen places in a word or two: "Starblobs", "Coffee shop", or the dataset's name. */
export function describePlaces({ places, brands, category }: Pick<Question, "places" | "brands" | "category">): string {
  if (brands.length > 3) return `${brands.length} brands`;
  return brands.length > 0 ? anyOf.format(brands) : (category ?? places);
}
