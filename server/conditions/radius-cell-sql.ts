import { float } from "../clickhouse/columns";
import { param, type Sql, sql } from "../clickhouse/sql";
import type { RadiusColumn } from "./circles";
import { textSql, writtenNumberSql } from "./column-sql";

const FRACTIONS = {
  "¼": 1 / 4,
  "½": 1 / 2,
  "¾": 3 / 4,
  "⅓": 1 / 3,
  "⅔": 2 / 3,
  "⅛": 1 / 8,
  "⅜": 3 / 8,
  "⅝": 5 / 8,
  "⅞": 7 / 8,
};
/** Its groups are the whole number, the two numbers of "1/4", and the one sign of "¼". */
const FRACTION = String.raw`(?:(\d+)[\pZ-]*)??(?:\b(\d+)[/⁄]([1-9]\d*)|([${Object.keys(FRACTIONS).join("")}]))`;

/** A number and perhaps a word: "0,5", "1,000 ft", "2km", "1/4 mi". */
const LENGTH = String.raw`^((\d+|\d{1,3}([.,\pZ]\d{3})+)([.,]\d+)?|[.,]\d+|${FRACTION})\pZ*([A-Za-z]+\.?)?$`;

export const isLengthSql = (cell: Sql): Sql => sql`match(${cell}, ${param("String", LENGTH)})`;

export const unitWordSql = (cell: Sql): Sql => sql`lower(extract(${cell}, '[A-Za-z]+'))`;

export function cellNumberSql(cell: Sql, decimalComma: boolean): Sql {
  const parts = sql`extractGroups(toString(${cell}), ${param("String", `^${FRACTION}`)})`;
  const [signs, shares] = [
    param("Array(String)", Object.keys(FRACTIONS)),
    param("Array(Float64)", Object.values(FRACTIONS)),
  ];
  const share = sql`ifNull(toFloat64OrNull(${parts}[2]) / toFloat64OrNull(${parts}[3]), ${shares}[indexOf(${signs}, ${parts}[4])])`;
  const decimal = writtenNumberSql(sql`extract(${cell}, '^[^A-Za-z]*')`, decimalComma);
  return sql`coalesce(${decimal}, nullIf(toFloat64OrZero(${parts}[1]) + ${share}, 0))`;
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
