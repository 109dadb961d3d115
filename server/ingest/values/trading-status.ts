import { parseWrittenDate } from "@/lib/written-date";
import { has, hasOnly, isJust, readTerms } from "../columns/terms";

const isYes = (text: string): boolean => text === "1" || isJust(readTerms(text), "yes");
const isNo = (text: string): boolean => text === "0" || isJust(readTerms(text), "no");

export const statesTrading = (text: string): boolean =>
  has(readTerms(text), "open", "closed") || isYes(text) || isNo(text);

function isPast(text: string): boolean {
  const date = parseWrittenDate(text);
  const days = date
    ? [date["day-first"], date["month-first"]]
    : (/^(19|20)\d\d(-\d\d)?$/.exec(text)?.slice(0, 1) ?? []);
  const today = new Date().toISOString().slice(0, 10);
  return days.length > 0 && days.every((day) => day <= today);
}

/** True if a cell under this header says that the place has closed for good. */
export function isClosed(text: string, header: string): boolean {
  const [terms, heading] = [readTerms(text), readTerms(header)];
  if (text === "") return false;
  if (header.includes(":") && has(heading, "disused")) return !isNo(text);
  // "Closed Sundays" and "temporarily closed" say more.
  if (has(terms, "closed")) return hasOnly(terms, "closed", "thing");
  if (has(heading, "closed")) return isYes(text) || isPast(text);
  return has(heading, "open") && isNo(text);
}
