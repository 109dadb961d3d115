import { counted } from "./format";
import type { Question } from "./search-request";
import type { Totals } from "./search-result";

/** Why a search has no match, and what to do about it. */
export function explainNoMatch({ filters, area }: Question, { leftOut, places }: Totals & { places: number }): string {
  if (places === 0) return "No place is chosen. Loosen or remove the places' filters or area.";
  if (!leftOut) return "No billboard is that near. Widen the radius, or choose other places or billboards.";
  const limits = [filters.length > 0 && "the filters", area && "the area"].filter(Boolean).join(" and ");
  const endings = {
    missed: "missed by the chosen ring. Return resolution and k to automatic",
    unavailable: "not free for the whole flight. Choose another start, or fewer weeks",
    excluded: "excluded. Keep a shorter distance, or widen the radius",
    filtered: `left out by ${limits}. Loosen or remove ${filters.length > 0 ? "them" : "it"}`,
  };
  return `${counted(leftOut.count, "billboard is", "billboards are")} that near, but ${endings[leftOut.cause]}.`;
}
