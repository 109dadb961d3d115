// Reads what a grid's cell says of when a billboard is free.

import { addDays, type DateRange, readAvailability } from "@/lib/availability";
import { type DateOrder, parseWrittenDate, readMonth } from "@/lib/written-date";
import { has, hasOnly, isJust, readTerms } from "../columns/terms";

export interface FreeDates {
  /** Empty if it is never free, and undefined if the cell cannot be read. */
  ranges: DateRange[] | undefined;
  /** The orders of day and month that its dates prove. */
  proven: DateOrder[];
}

/** What a date alone is: the first free day, the last, or the last that is booked. */
export type LoneDate = "from" | "to" | "after";

const MAX_LENGTH = 1000;
const MAX_RANGE_LENGTH = 120;
/** Not the comma of "Jan 4, 2027". That of "Mon, 4 Jan 2027" is put back when no date ends at it. */
const LIST_BREAK = /([;\n|&、]|,(?!\s*\d{4}(?![-/.]\d|年|\d))|\s(?:and|y|et|und|e|и)\s)/i;
const RANGE_BREAK = /[-–—~〜→/]|\s\p{L}+(?:['’]\p{L}+)?\s|至|到|から/gu;
const LEADING_WORDS = /^[^\d]{1,40}?(?=\d)/;
/** Excel's count of days, where a cell has lost its format. */
const SERIAL = /^[45]\d{4}$/;

const isOpenEnd = (text: string): boolean => text === ".." || isJust(readTerms(text), "now");

class DateScanner {
  readonly proven: DateOrder[] = [];

  constructor(private readonly order: DateOrder) {}

  /** The first and last day of a date, or of a month such as "March 2027". */
  private readSpan(written: string, year?: string): Required<DateRange> | undefined {
    const text = written.trim();
    const date = parseWrittenDate(SERIAL.test(text) ? addDays("1899-12-30", Number(text)) : text, year);
    if (date?.proves) this.proven.push(date.proves);
    if (date) return { from: date[this.order], to: date[this.order] };
    const [, name = "", ownYear = year] = /^(\p{L}+)\.?(?:(?: de)?[ ,-]+(\d{4}))?$/u.exec(text) ?? [];
    const month = ownYear && readMonth(name);
    if (!month) return undefined;
    const writeDay = (index: number, day: number): string =>
      new Date(Date.UTC(Number(ownYear), index, day)).toISOString().slice(0, 10);
    return { from: writeDay(month - 1, 1), to: writeDay(month, 0) };
  }

  private readPair(left: string, right: string): DateRange | undefined {
    const last = this.readSpan(right);
    // The year can be written once, at either end.
    const first = this.readSpan(left) ?? (last && this.readSpan(left, last.to?.slice(0, 4)));
    const end = last ?? (first && this.readSpan(right, first.from?.slice(0, 4)));
    if (!(first || isOpenEnd(left)) || !(end || isOpenEnd(right) || (first && right === ""))) return undefined;
    return first?.from && end?.to && first.from > end.to ? undefined : { from: first?.from, to: end?.to };
  }

  readRange(written: string, lone: LoneDate): DateRange | undefined {
    if (written.length > MAX_RANGE_LENGTH) return undefined;
    const { text, said } = stripWords(written.trim());
    const span = this.readSpan(text);
    const meaning = said ?? lone;
    if (span && meaning === "after") return { from: addDays(span.to ?? "", 1) };
    if (span) return meaning === "to" ? { to: span.to } : { from: span.from };
    if (said && said !== "from") return undefined;
    for (const { 0: mark, index } of text.matchAll(RANGE_BREAK)) {
      if (/\p{L}/u.test(mark) && !has(readTerms(mark), "end") && mark !== "から") continue;
      const count = this.proven.length;
      const range = this.readPair(
        text.slice(0, index).trim(),
        text
          .slice(index + mark.length)
          .replace(/まで$/, "")
          .trim(),
      );
      if (range) return range;
      this.proven.length = count;
    }
    return undefined;
  }
}

/** Takes off words such as "available from" and "booked until", and says what they make of the date. */
function stripWords(text: string): { text: string; said?: LoneDate } {
  const tail = /(?:\s\p{L}+|起|以降|から|より|まで)$/u.exec(text)?.[0] ?? "";
  if (
    has(readTerms(tail), "now", "start", "end") &&
    !/[-–—]\s*\S+$/.test(text.slice(-tail.length - 2)) &&
    /\d/.test(text)
  ) {
    const rest = text.slice(0, -tail.length);
    if (/[\d日]$/.test(rest)) return { text: rest, said: has(readTerms(tail), "end") ? "to" : "from" };
  }
  const words = (LEADING_WORDS.exec(text)?.[0] ?? "").split(/(?<=[\s:])/);
  for (let count = words.length; count > 0; count--) {
    const lead = words.slice(0, count).join("");
    const terms = readTerms(lead);
    if (!has(terms, "availability", "start", "end") || !hasOnly(terms, "availability", "start", "end", "taken"))
      continue;
    if (has(terms, "taken") && !has(terms, "end")) break;
    const isEnd = has(terms, "end") && !has(terms, "start");
    return { text: text.slice(lead.length), said: has(terms, "taken") ? "after" : isEnd ? "to" : "from" };
  }
  return { text };
}

function readWords(text: string, lone: LoneDate): DateRange[] | undefined {
  const terms = readTerms(text);
  if (/[\d?]/.test(text)) return undefined;
  // Under "Booked until", a yes or a no would mean the opposite.
  if (lone === "after" && has(terms, "yes", "no")) return undefined;
  if (isJust(terms, "taken") || isJust(terms, "no")) return [];
  // "Next available" or "available from" with no date states nothing.
  const isFree =
    isJust(terms, "availability", "now", "yes") ||
    (has(terms, "now") && hasOnly(terms, "now", "availability", "start"));
  return isFree ? [{}] : undefined;
}

export function parseFreeDates(cell: string, order: DateOrder, lone: LoneDate = "from"): FreeDates {
  const known = readAvailability(cell) ?? readWords(cell, lone);
  if (known || cell.length > MAX_LENGTH) return { ranges: known, proven: [] };
  const scanner = new DateScanner(order);
  const ranges: DateRange[] = [];
  let pending = "";
  cell
    .normalize("NFKC")
    .split(LIST_BREAK)
    .forEach((piece, at) => {
      if (at % 2 === 1 && pending.trim() === "") return;
      pending += piece;
      const range = at % 2 === 0 && scanner.readRange(pending, lone);
      if (!range) return;
      ranges.push(range);
      pending = "";
    });
  // Several dates alone may each start a period, of a length that is not given.
  const isRead = pending.trim() === "" && ranges.length > 0 && ranges.filter(({ to }) => !to).length <= 1;
  return { ranges: isRead ? ranges : undefined, proven: isRead ? scanner.proven : [] };
}
