import { param, type Sql, sql, trusted } from "../clickhouse/sql";
import type { TextColumn } from "./condition";

export function textSql(column: TextColumn): Sql {
  return "field" in column ? trusted(column.field) : sql`extra[${param("String", column.header)}]`;
}

const dropSigns = (text: Sql): Sql => sql`replaceRegexpAll(${text}, '[\\\\s\\\\p{Z}\\\\p{Sc}%]', '')`;

// "1,250" proves neither decimal mark, but "1,25" and "0,250" do.
export const provesComma = (text: Sql): Sql =>
  sql`match(${dropSigns(text)}, '^-?([0-9.]*,([0-9]{1,2}|[0-9]{4,})|0?,[0-9]+)$')`;
export const provesPoint = (text: Sql): Sql =>
  sql`match(${dropSigns(text)}, '^-?([0-9,]*[.]([0-9]{1,2}|[0-9]{4,})|0?[.][0-9]+)$')`;
export const hasPoint = (text: Sql): Sql => sql`match(${dropSigns(text)}, '^-?[0-9,]*[.][0-9]+$')`;

/** The number that a cell spells, or NULL. */
export function writtenNumberSql(text: Sql, decimalComma: boolean): Sql {
  const digits = dropSigns(text);
  const byPoint = sql`toFloat64OrNull(replaceAll(${digits}, ',', ''))`;
  if (!decimalComma) return byPoint;
  return sql`if(${provesPoint(text)}, ${byPoint}, toFloat64OrNull(replaceAll(replaceAll(${digits}, '.', ''), ',', '.')))`;
}

/** The date that a cell spells, or NULL. */
export function writtenDateSql(text: Sql, monthFirst: boolean): Sql {
  const parse = monthFirst ? sql`parseDateTime64BestEffortUSOrNull` : sql`parseDateTime64BestEffortOrNull`;
  return sql`if(length(${text}) >= 6, toDate32(${parse}(${text}, 0, 'UTC')), NULL)`;
}
