import { float } from "../clickhouse/columns";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { RadiusColumn } from "./circles";
import { textSql, writtenNumberSql } from "./column-sql";

/** A number and perhaps a word: "0,5", "1,000 ft", "2km". */
const LENGTH = String.raw`^(\d*|\d{1,3}([.,\pZ]\d{3})+)([.,]\d+)?\pZ*([A-Za-z]+\.?)?$`;

export const isLengthSql = (cell: Sql): Sql => sql`match(${cell}, ${param("String", LENGTH)})`;

export const unitWordSql = (cell: Sql): Sql => sql`lower(extract(${cell}, '[A-Za-z]+'))`;

export function cellNumberSql(cell: Sql, decimalComma: boolean): Sql {
  return writtenNumberSql(sql`extract(${cell}, '^[^A-Za-z]*')`, decimalComma);
}

/** The radius in a place's cell, in metres, or NULL for a blank. */
export function cellRadiusSql({ column, spelling, units }: RadiusColumn): Sql {
  const cell = textSql(column);
  const number = spelling === "plain" ? sql`toFloat64OrNull(${cell})` : cellNumberSql(cell, spelling === "comma");
  const [words, metres] = [Object.keys(units), Object.values(units)];
  const unit =
    new Set(metres).size === 1
      ? float(metres[0] as number)
      : sql`transform(${unitWordSql(cell)}, ${param("Array(String)", words)}, ${param("Array(Float64)", metres)}, toFloat64(0))`;
  return sql`${number} * ${unit}`;
}
