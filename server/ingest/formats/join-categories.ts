import { isRecord, LIST_SEPARATOR } from "./to-cell";

/** Overture splits a place's categories among fields such as these. */
export const isCategoryGroup = (fields: string[]): boolean =>
  fields.includes("primary") && fields.some((field) => /^(alternates?|hierarchy)$/.test(field));

/** All of a group's categories, as in "food > cafe; bakery". */
export function joinCategories(group: unknown): string {
  if (!isRecord(group)) return "";
  const { primary, hierarchy, alternate, alternates } = group;
  const levels = new Set([hierarchy, primary].flat().filter(Boolean));
  return [[...levels].join(" > "), alternate, alternates].flat().filter(Boolean).join(LIST_SEPARATOR);
}
