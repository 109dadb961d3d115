import { type DecimalMark, parseAmount } from "@/lib/amount";
import type { ColumnType } from "@/lib/dataset";
import { type DateOrder, parseWrittenDate, type WrittenDate } from "@/lib/written-date";

/** What may stand round a number's digits. JavaScript and ClickHouse both read this pattern. */
export const NUMBER_SIGNS = String.raw`^[A-Z]{1,2}\$|^(?:USD|EUR|GBP|CHF|CAD|AUD|BRL|MXN|Rs\.?)|(?:USD|EUR|GBP|CHF|CAD|AUD|BRL|MXN|kr\.?|zł|元|円)$|[\p{Sc}%'’]`;
const SIGNS = new RegExp(NUMBER_SIGNS, "gu");

/** Ids, postcodes and phone numbers: a leading zero or plus, or more digits than a number holds. */
export const CODE = "^(0[0-9]|[+][0-9][0-9 ]{6}|[0-9]{16})";

/** A few cells such as "TBD" or "see note" leave a column what it is. */
const MOST_WORDS = 5;
const LEAST_READABLE = 0.8;

export interface ColumnSample {
  header: string;
  /** Distinct, and not blank. */
  cells: string[];
  hasCode: number;
}

/** How the import read the rest of the file. It settles only what a column's own cells leave open. */
export interface FileHabits {
  decimal?: DecimalMark | undefined;
  dateOrder?: DateOrder | undefined;
  /** Headers that share an order of day and month, as the two ends of a range do. */
  datesAlike?: (string | undefined)[];
}

export function typeColumns(samples: ColumnSample[], habits: FileHabits): Record<string, ColumnType> {
  const alike = samples.filter(({ header }) => habits.datesAlike?.includes(header));
  const sharedOrder = findDateOrder(
    alike.flatMap(({ cells }) => cells.flatMap((cell) => parseDateCell(cell) ?? [])),
    habits.dateOrder,
  );
  const typed = samples.map((sample): [string, ColumnType] => [
    sample.header,
    typeColumn(sample, alike.includes(sample) ? sharedOrder : habits.dateOrder),
  ]);
  const [mark, other] = new Set(typed.flatMap(([, { decimal }]) => decimal ?? []));
  // A point proves little, since spreadsheets and programs write one everywhere.
  const decimal = habits.decimal ?? (mark === "comma" && !other ? mark : undefined);
  if (decimal) for (const [, each] of typed) if (each.type === "number") each.decimal ??= decimal;
  return Object.fromEntries(typed);
}

function typeColumn({ cells, hasCode }: ColumnSample, fileOrder: ColumnType["order"]): ColumnType {
  const withDigits = cells.filter((cell) => /\d/.test(cell));
  if (withDigits.length === 0 || cells.length - withDigits.length > MOST_WORDS) return { type: "text" };
  const readAll = <Value>(read: (cell: string) => Value | undefined): Value[] | undefined => {
    const values = withDigits.flatMap((cell) => read(cell) ?? []);
    return values.length >= LEAST_READABLE * withDigits.length ? values : undefined;
  };
  const dates = readAll(parseDateCell);
  if (dates) {
    const order = findDateOrder(dates, fileOrder);
    return { type: "date", ...(order && { order }) };
  }
  const amounts = !hasCode && readAll((cell) => readDigits(cell.replace(SIGNS, "").trim()));
  if (!amounts) return { type: "text" };
  const decimal = (["comma", "point"] as const).find((mark) => amounts.some(({ proves }) => proves === mark));
  return { type: "number", ...(decimal && { decimal }) };
}

const readDigits = (text: string): ReturnType<typeof parseAmount> =>
  /^[-−+]?[\d.,\s]+$/.test(text) ? parseAmount(text.replace(/^[-−+]/, "")) : undefined;

/** A month alone stands for its first day. */
export function parseDateCell(cell: string): WrittenDate | undefined {
  if (/^\d{4}-\d\d$/.test(cell)) return parseWrittenDate(`${cell}-01`);
  return parseWrittenDate(/^\p{L}+\W+\d{4}$/u.test(cell) ? `1 ${cell}` : cell);
}

export const isEitherOrder = (date: WrittenDate): boolean => date["day-first"] !== date["month-first"];

/** A column's other dates decide whether 03/04/2027 is March or April. */
export function findDateOrder(dates: WrittenDate[], otherwise?: ColumnType["order"]): ColumnType["order"] {
  const [proven, contrary] = new Set(dates.flatMap(({ proves }) => proves ?? []));
  if (contrary) return "unsettled";
  return proven ?? otherwise ?? (dates.some(isEitherOrder) ? "unsettled" : undefined);
}
