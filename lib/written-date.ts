// Reads a date as people write it, in the languages that files come in.

import { isDay } from "./availability";
import { foldLabel } from "./fold-label";

export type DateOrder = "day-first" | "month-first";

/** Its day, as 2027-03-01, under each order. The two differ only for the likes of 03/04/2027. */
export interface WrittenDate extends Record<DateOrder, string> {
  /** The order that its spelling proves, as 13/04/2027 does. A date that starts with its year or names its month proves none. */
  proves?: DateOrder;
}

const MAX_LENGTH = 70;
const LOCALES = ["en", "es", "pt", "fr", "de", "de-AT", "it", "ru"];
const TIME =
  /(?:(?<=\d)t|[\s,]+|(?<=日))\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?\s*(?:z|utc|gmt|uhr)?(?:[+-]\d\d:?(?:\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*[日号.]?\s*(?:\(.\))?$/;
const COMPACT = /^(20\d\d)(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)\s*([-/.])\s*(\d\d?)(?:\s*\2\s*(\d{4}|\d\d)(?:\s*г)?)?\.?$/;
const FILLERS = /^(st|nd|rd|th|of|the|de|del|er|o|г|года)$/;

let names: { months: string[][]; weekdays: string[] } | undefined;

function listNames(): NonNullable<typeof names> {
  const spell = (options: Intl.DateTimeFormatOptions, part: string, times: number[]): string[][] => {
    const formats = LOCALES.map((locale) => new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" }));
    return times.map((time) =>
      formats.map((format) => foldLabel(format.formatToParts(time).find(({ type }) => type === part)?.value ?? "")),
    );
  };
  const firsts = Array.from({ length: 12 }, (_, month) => Date.UTC(2027, month));
  const week = Array.from({ length: 7 }, (_, day) => Date.UTC(2027, 0, day + 1));
  // Russian spells a month one way alone and another after a day.
  const declined = spell({ month: "long", day: "numeric" }, "month", firsts);
  const months = spell({ month: "long" }, "month", firsts).map((alone, at) => [...alone, ...(declined[at] ?? [])]);
  months[2]?.push("mrz", "maerz");
  return { months, weekdays: spell({ weekday: "long" }, "weekday", week).flat() };
}

/** From 1, for a month's name or an abbreviation that only one month has. */
export function readMonth(word: string): number | undefined {
  names ??= listNames();
  const start = foldLabel(word).replace(/\.$/, "");
  const found = names.months.flatMap((each, at) => (each.some((name) => name.startsWith(start)) ? [at + 1] : []));
  return start.length >= 3 && found.length === 1 ? found[0] : undefined;
}

function writeDay(year: string | undefined, month: string | number | undefined, day: string | undefined): string {
  const century = year?.length === 2 ? (Number(year) < 70 ? "20" : "19") : "";
  const text = `${century}${year}-${String(month).padStart(2, "0")}-${day?.padStart(2, "0")}`;
  return isDay(text) ? text : "";
}

const toCertain = (day: string): WrittenDate | undefined =>
  day ? { "day-first": day, "month-first": day } : undefined;

/** Undefined for anything but one real day. A time after it is dropped. Without `year`, the text must state its own. */
export function parseWrittenDate(written: string, year?: string): WrittenDate | undefined {
  if (written.length > MAX_LENGTH || !/[\d０-９]/.test(written)) return undefined;
  const text = foldLabel(written).replace(/^'/, "").replace(TIME, "");
  const ordered =
    YEAR_FIRST.exec(text) ?? COMPACT.exec(text) ?? YEAR_FIRST.exec(/^\d+月/.test(text) ? `${year}年${text}` : "");
  if (ordered) return toCertain(writeDay(ordered[1], ordered[2], ordered[3]));

  const [, first, , second, ownYear = year] = YEAR_LAST.exec(text) ?? [];
  if (!first) return parseNamedMonth(text, year);
  const [dayFirst, monthFirst] = [writeDay(ownYear, second, first), writeDay(ownYear, first, second)];
  if (dayFirst && monthFirst) return { "day-first": dayFirst, "month-first": monthFirst };
  const only = toCertain(dayFirst || monthFirst);
  return only && { ...only, proves: dayFirst ? "day-first" : "month-first" };
}

function parseNamedMonth(text: string, year: string | undefined): WrittenDate | undefined {
  if (/[^\p{L}\p{M}\d\s.,/'°-]/u.test(text)) return undefined;
  const numbers = text.match(/\d+/g) ?? [];
  const words = (text.replace("-feira", "").match(/[\p{L}\p{M}]+/gu) ?? []).filter((word) => !FILLERS.test(word));
  const month = numbers.length <= 2 && words.length <= 2 && readMonth(words.at(-1) ?? "");
  if (!month) return undefined;
  const [weekday] = words.slice(0, -1);
  if (weekday && !(text.startsWith(weekday) && names?.weekdays.some((name) => name.startsWith(weekday))))
    return undefined;
  const [day, ownYear = year] = numbers[0]?.length === 4 ? numbers.toReversed() : numbers;
  return toCertain(writeDay(ownYear, month, day));
}
