// When a billboard is free, as text that sorts, exports and imports as it is: ISO 8601 intervals, with ".." for an open end.

/** Days as 2027-03-01. Both ends count, and an absent one is open. */
export interface DateRange {
  from?: string | undefined;
  to?: string | undefined;
}

export const NEVER_FREE = "none";

export const DAY_MS = 86_400_000;
export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export const isDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;

/** Ranges that touch are joined, so a flight is free only if one range holds all of it. */
export function writeAvailability(ranges: DateRange[]): string {
  const joined: DateRange[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => (a.from ?? "").localeCompare(b.from ?? ""))) {
    const last = joined.at(-1);
    if (!last || (last.to && from && addDays(from, -1) > last.to)) joined.push({ from, to });
    else if (last.to && (!to || to > last.to)) last.to = to;
  }
  return joined.map(({ from = "..", to = ".." }) => `${from}/${to}`).join(", ") || NEVER_FREE;
}

/** Undefined where the text is not as `writeAvailability` writes it, or states nothing. */
export function readAvailability(text: string): DateRange[] | undefined {
  if (text === NEVER_FREE) return [];
  const ranges: DateRange[] = [];
  for (const part of text.split(",")) {
    const ends = part.trim().split("/");
    if (ends.length !== 2 || !ends.every((end) => end === ".." || isDay(end))) return undefined;
    const [from, to] = ends.map((end) => (end === ".." ? undefined : end));
    if (from && to && from > to) return undefined;
    ranges.push({ from, to });
  }
  return ranges;
}

const DAY_FORMAT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
export const formatDay = (day: string): string => DAY_FORMAT.format(Date.parse(day));

export function describeAvailability(text: string): string {
  const describe = ({ from, to }: DateRange): string => {
    if (from && to) return `${formatDay(from)} to ${formatDay(to)}`;
    return from ? `From ${formatDay(from)}` : to ? `Until ${formatDay(to)}` : "Any time";
  };
  const ranges = readAvailability(text);
  return ranges ? ranges.map(describe).join("; ") || "Not available" : text;
}
