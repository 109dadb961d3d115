import { param, type Sql, sql, trusted } from "../clickhouse/sql";
import { NUMBER_SIGNS } from "../datasets/type-column";
import type { TextColumn } from "./condition";
import { freeDaySql } from "./free-day-sql";

export function textSql(column: TextColumn): Sql {
  if ("edge" in column) {
    const day = freeDaySql(column);
    return column.kept === undefined ? day : sql`if(${day} = '', ${textSql({ header: column.kept })}, ${day})`;
  }
  return "field" in column ? trusted(column.field) : sql`extra[${param("String", column.header)}]`;
}

export const dropSigns = (text: Sql): Sql =>
  sql`replaceAll(replaceRegexpAll(${text}, ${param("String", String.raw`${NUMBER_SIGNS}|[\s\p{Z}]`)}, ''), '−', '-')`;

/** "1,250" proves neither decimal mark, but "1,25", "0,250", "1250,125" and "1.250.000" do. */
function proves(text: Sql, mark: string, group: string): Sql {
  const fraction = String.raw`[\d${group}]*[${mark}](\d\d?|\d{4,})|(0?|[\d${group}]{4,})[${mark}]\d+`;
  const pattern = String.raw`^-?(${fraction}|\d{1,3}([${group}]\d{3}){2,})$`;
  return sql`match(${dropSigns(text)}, ${param("String", pattern)})`;
}
export const provesComma = (text: Sql): Sql => proves(text, ",", ".");
export const provesPoint = (text: Sql): Sql => proves(text, ".", ",");

/** The number that a cell spells, or NULL. */
export function writtenNumberSql(text: Sql, decimalComma: boolean): Sql {
  const digits = dropSigns(text);
  const byPoint = sql`toFloat64OrNull(replaceAll(${digits}, ',', ''))`;
  if (!decimalComma) return byPoint;
  return sql`if(${provesPoint(text)}, ${byPoint}, toFloat64OrNull(replaceAll(replaceAll(${digits}, '.', ''), ',', '.')))`;
}

export const withoutTimeSql = (text: Sql): Sql =>
  sql`replaceRegexpOne(toString(${text}), '(T|[ ,]+)[0-9]{1,2}:[0-9]{2}.*$', '')`;
