// How well a column fits the roles that hold dates, or that say how to read another column.

import { currencyIn } from "@/lib/currency";
import { parseFreeDates } from "../values/free-dates";
import { parsePeriodCell, parseRate } from "../values/rate";
import { isClosed, statesTrading } from "../values/trading-status";
import type { ColumnEvidence } from "./column-evidence";
import { PERIODS } from "./header-units";
import { has, hasOnly, isJust, readTerms } from "./terms";
import type { Concept } from "./vocabulary/concepts";

const ABOUT_DATES: Concept[] = ["detail", "period", "status", "thing", "start", "end"];

const isAboutDates = ({ terms }: ColumnEvidence, ...concepts: Concept[]): boolean =>
  has(terms, ...concepts) && hasOnly(terms, ...concepts, ...ABOUT_DATES);

/** "De" and "a" are small words in "Fecha de disponibilidad", and say which end only when they come last. */
const namesEnd = ({ terms }: ColumnEvidence, end: "start" | "end"): boolean =>
  terms.some((term, at) => has([term], end) && (!has([term], "filler") || at === terms.length - 1));

export function weighAvailableFrom(column: ColumnEvidence): number {
  if (isAboutDates(column, "taken")) return namesEnd(column, "end") && !namesEnd(column, "start") ? 80 : 0;
  if (!isAboutDates(column, "availability") || namesEnd(column, "end")) return 0;
  return namesEnd(column, "start") ? 90 : 0;
}

export const weighAvailableTo = (column: ColumnEvidence): number =>
  isAboutDates(column, "availability") && namesEnd(column, "end") && !namesEnd(column, "start") ? 90 : 0;

export function weighAvailability(column: ColumnEvidence): number {
  if (isAboutDates(column, "availability")) {
    if (namesEnd(column, "start") !== namesEnd(column, "end")) return 0;
    // "Available spots" is a count.
    return column.share(/^\d{1,3}$/) > 0.5 ? 0 : column.values.length > 0 ? 85 : 10;
  }
  const isBooking = (text: string): boolean => isJust(readTerms(text), "availability", "taken");
  if (has(column.terms, "availability"))
    return column.share((text) => /\d/.test(text) && parseFreeDates(text, "day-first").ranges) > 0.5 ? 60 : 0;
  const isStatus = has(column.terms, "status") && column.terms.length <= 2;
  return isStatus && column.share(isBooking) > 0.5 ? 50 : 0;
}

/** A header that names no amount, such as "Period", fits either, and less well. */
export function weighPeriodColumn(column: ColumnEvidence, amount: "reach" | "cost"): number {
  const { terms, name } = column;
  const own: Concept[] = amount === "cost" ? ["cost"] : ["reach", "traffic"];
  const isNamed = has(terms, ...own);
  if (terms.length === 0 || !hasOnly(terms, ...own, "period", "type", "thing", ...PERIODS)) return 0;
  if (!has(terms, "period", "type") && terms.at(-1)?.text !== "unit") return 0;
  // Bare numbers are lengths under "Rate period (days)", but prices under "Rate per week".
  const countsUnits = has(terms.slice(-1), "day", "week", "month") && !has(terms, "filler");
  const isPeriod = (text: string): unknown =>
    (/^\d\d?$/.test(text) ? countsUnits : !parseRate(text)) && parsePeriodCell(text, name);
  if (column.share(isPeriod) < (isNamed ? 0.1 : 0.5)) return 0;
  return isNamed ? 130 : 75;
}

export function weighCurrency(column: ColumnEvidence): number {
  if (!has(column.terms, "currency") || !hasOnly(column.terms, "currency", "code", "cost", "type")) return 0;
  return column.values.length === 0 || column.share(currencyIn) > 0 ? 90 : 0;
}

export function weighStatus(column: ColumnEvidence): number {
  const { terms, name } = column;
  if (has(terms, "temporary", "now") && !has(terms, "open")) return 0;
  if (/^\w+:(shop|amenity|office|leisure|tourism|craft)$/.test(name)) return has(terms, "disused") ? 70 : 0;
  if (has(terms, "closed") && hasOnly(terms, "closed", "detail", "thing", "status"))
    return column.values.length === 0 || column.share((text) => isClosed(text, name)) > 0 ? 80 : 0;
  const isStatus = has(terms, "status") && hasOnly(terms, "status", "thing", "open");
  return (isStatus || /^(is.?(open|active)|active)$/i.test(name)) && column.share(statesTrading) > 0 ? 90 : 0;
}
