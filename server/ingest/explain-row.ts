// Tells the rows of a grid that are no billboard or place from those that only lack a position.

import { shortened } from "./characters";
import type { Layout } from "./columns/find-layout";
import { isHeaderAgain } from "./columns/follow-sections";
import { has, isJust, means, readTerms } from "./columns/terms";
import { ENTRIES } from "./columns/vocabulary/entries";
import { type Row, toText } from "./table";
import { isClosed } from "./values/trading-status";

export const TOTAL_REASON = "The row is a total";

const TOTAL_WORDS = ENTRIES.filter(({ concept }) => concept === "total").map(({ word }) => word.replace(" ", "[ -]?"));
/** A pattern, since it is tried on every row. */
const TOTAL = new RegExp(`^(?:${TOTAL_WORDS.join("|")})s?\\s?[:：]?$`, "i");
const TOTAL_WITHIN = new RegExp(TOTAL_WORDS.join("|"), "i");

/** For a row that may have a position, as a sum or a mean of the others'. "Total" is also a chain of petrol stations. */
export function isTotal({ cells }: Row, { roles, kind, isOwn }: Layout): boolean {
  if (isOwn) return false;
  const id = roles.id?.[0];
  const text = id === undefined ? "" : toText(cells[id]);
  if (text !== "" || kind === "places") return TOTAL.test(text);
  const labels = id === undefined ? [cells[0], cells[roles.name?.[0] ?? 0]] : cells;
  return labels.some((cell) => typeof cell === "string" && cell.length < 20 && TOTAL.test(cell.trim()));
}

/** What a row without a position is, if it is not data. */
export function explainRow(row: Row, { header, roles }: Layout): string | undefined {
  if (isHeaderAgain(row, header)) return "The row is a repeated header";
  const texts = row.cells.map(toText).filter(Boolean);
  const startsTotal = (text: string): boolean => {
    const terms = text.length <= 60 && TOTAL_WITHIN.test(text) ? readTerms(text) : [];
    return isJust(terms, "total") || means(terms[0], "total") || (terms.length <= 3 && has(terms.slice(-1), "total"));
  };
  const id = toText(row.cells[roles.id?.[0] ?? -1]);
  if (id === "" || !/\d/.test(id) ? texts.some(startsTotal) : startsTotal(id)) return TOTAL_REASON;
  const [first = ""] = texts;
  const isAlone = texts.every((text) => text === first) && (texts.length > 1 || header.names.length > 3);
  const isWords = /\p{L}/u.test(first) && !/^\S*\d\S*$/.test(first);
  return isAlone && isWords && header.cells
    ? `The row is a section title or a note: "${shortened(first, 40)}"`
    : undefined;
}

/** The reason, if the row is of a place that has closed for good. */
export function explainClosure({ cells }: Row, { header: { names }, roles }: Layout): string | undefined {
  for (const column of roles.status ?? []) {
    const [text, name = ""] = [toText(cells[column]), names[column]];
    if (!isClosed(text, name)) continue;
    // OpenStreetMap keeps "disused:shop" on premises that have a new tenant.
    if (name.includes(":") && ["shop", "amenity"].some((tag) => toText(cells[names.indexOf(tag)]))) continue;
    return `The place has closed: "${name}" is "${shortened(text, 40)}"`;
  }
  return undefined;
}
