import { LRUCache } from "lru-cache";
import { type DateRange, formatDay, writeAvailability } from "@/lib/availability";
import type { DateOrder } from "@/lib/written-date";
import { AmbiguousFile } from "./ambiguity";
import { shortened } from "./characters";
import type { Layout } from "./columns/find-layout";
import { has, readTerms } from "./columns/terms";
import { type Row, toText } from "./table";
import { type LoneDate, parseFreeDates } from "./values/free-dates";
import { standsForBlank } from "./values/rate";

const ORDERS = ["day-first", "month-first"] as const;

/** As it is stored under each order; undefined where it cannot be read. */
type Readings = Record<DateOrder, string | undefined>;

/** Reads when each billboard is free, and notes on the way whether the file puts the day or the month first. */
export class AvailabilityReader {
  /** Rows that state something which cannot be read. */
  unread = 0;
  private readonly columns: { column: number; lone: LoneDate }[];
  private readonly proven = new Set<DateOrder>();
  /** The orders under which alone some range ends after it starts. */
  private readonly fitting = new Set<DateOrder>();
  private doubt: { line: number; text: string; readings: Readings } | undefined;
  /** A grid repeats a few dates. */
  private readonly known = new LRUCache<string, Readings>({
    maxSize: 500_000,
    sizeCalculation: (_, key) => key.length + 50,
  });

  constructor(
    { roles, header }: Layout,
    private readonly order: DateOrder,
  ) {
    const isBooked = (column: number): boolean => has(readTerms(header.names[column] ?? ""), "taken");
    this.columns = [
      ...(roles.availability ?? []).map((column) => ({ column, lone: "from" as const })),
      ...(roles.availableFrom ?? []).map((column) => ({ column, lone: isBooked(column) ? "after" : "from" }) as const),
      ...(roles.availableTo ?? []).map((column) => ({ column, lone: "to" as const })),
    ];
  }

  /** Blank if the row states nothing, and undefined if it cannot be read. */
  read({ cells, line }: Row): string | undefined {
    if (this.columns.length === 0) return "";
    const texts = this.columns.map(({ column }) => toText(cells[column]));
    const key = texts.join("\0");
    const readings = this.known.get(key) ?? this.readAnew(texts, line);
    this.known.set(key, readings);
    if (readings[this.order] === undefined) this.unread++;
    return readings[this.order];
  }

  private readAnew(texts: string[], line: number): Readings {
    const [dayFirst, monthFirst] = ORDERS.map((order) => this.readUnder(order, texts));
    const readings = { "day-first": dayFirst, "month-first": monthFirst };
    if (dayFirst === monthFirst) return readings;
    if (!dayFirst || !monthFirst) this.fitting.add(dayFirst ? "day-first" : "month-first");
    if (!this.doubt || (dayFirst && monthFirst && Object.values(this.doubt.readings).includes(undefined)))
      this.doubt = { line, text: texts.filter(Boolean).join(" to "), readings };
    return readings;
  }

  /** The days on which every column says that it is free. */
  private readUnder(order: DateOrder, texts: string[]): string | undefined {
    const stated = this.columns.flatMap(({ lone }, at) => {
      const text = texts[at] ?? "";
      if (standsForBlank(text)) return [];
      const { ranges, proven } = parseFreeDates(text, order, lone);
      for (const each of proven) this.proven.add(each);
      return [ranges];
    });
    if (stated.length === 0) return "";
    if (stated.some((ranges) => ranges?.length === 0)) return writeAvailability([]);
    const common = stated.reduce((a, b) => a && b && intersect(a, b));
    return common?.length ? writeAvailability(common) : undefined;
  }

  /** The order that the dates prove, or else the one chosen. Throws if it matters and neither says. */
  settled(chosen: DateOrder | undefined): DateOrder {
    if (!this.doubt) return this.order;
    const findOnly = (orders: Set<DateOrder>): DateOrder | undefined =>
      orders.size === 1 ? [...orders][0] : undefined;
    const order = findOnly(this.proven) ?? chosen ?? (this.proven.size === 0 ? findOnly(this.fitting) : undefined);
    if (order) return order;
    const { line, text, readings } = this.doubt;
    const describe = (each: DateOrder): string => {
      const day = /\d{4}-\d\d-\d\d/.exec(readings[each] ?? "")?.[0];
      return `${each === "day-first" ? "Day" : "Month"} first${day ? `, as ${formatDay(day)}` : ""}`;
    };
    throw new AmbiguousFile({
      question: `"${shortened(text, 60)}" on line ${line} could have the day or the month first. Which do the dates have?`,
      choices: ORDERS.map((dateOrder) => ({ label: describe(dateOrder), options: { dateOrder } })),
    });
  }
}

function intersect(these: DateRange[], those: DateRange[]): DateRange[] {
  return these
    .flatMap((a) =>
      those.map((b) => ({
        from: [a.from, b.from].filter(Boolean).sort().at(-1),
        to: [a.to, b.to].filter(Boolean).sort()[0],
      })),
    )
    .filter(({ from, to }) => !from || !to || from <= to);
}
