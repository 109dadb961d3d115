import type { DatasetKind } from "@/lib/dataset";
import { type Filter, filterColumns, OWN_FILTER_COLUMNS, type ValueCount, type ValuesRequest } from "@/lib/filter";
import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import { select } from "../clickhouse/select";
import { allOf, joinSql, param, render, type Sql, sql, trusted } from "../clickhouse/sql";
import { boundCondition, type Filtered } from "./filter-bound";

const isKept = (kind: DatasetKind, column: string): boolean => !OWN_FILTER_COLUMNS[kind].includes(column);

/** A column's text. Its name may be in any letter case, and two datasets may spell it differently. */
function columnText({ kind, datasets }: Filtered, column: string): Sql {
  const folded = foldLabel(column);
  const alike = filterColumns(kind, datasets).filter((name) => foldLabel(name) === folded);
  // A file's own "Format" can stand beside the column that was taken as the format.
  const names = isKept(kind, column) && alike.includes(column) ? alike.filter((name) => isKept(kind, name)) : alike;
  const [first] = names;
  if (first === undefined)
    throw new Refusal(
      `The ${kind} have no column "${column}" to filter by. They have ${filterColumns(kind, datasets).join(", ")}.`,
    );
  if (OWN_FILTER_COLUMNS[kind].includes(first)) return sql`ifNull(toString(${trusted(first)}), '')`;
  return sql`concat('', ${joinSql(
    names.map((name) => sql`extra[${param("String", name)}]`),
    ", ",
  )})`;
}

/** Undefined when there are no filters. */
export async function filterCondition(table: Filtered, filters: Filter[]): Promise<Sql | undefined> {
  const conditions: Sql[] = [];
  const byColumn = new Map<string, { text: Sql; own: Filter[] }>();
  for (const filter of filters) {
    const text = columnText(table, filter.column);
    const identity = JSON.stringify(render(text));
    byColumn.set(identity, { text, own: [...(byColumn.get(identity)?.own ?? []), filter] });
  }
  for (const { text, own } of byColumn.values()) {
    for (const operator of ["=", "!="] as const) {
      const values = own.filter((filter) => filter.operator === operator).map(({ value }) => value);
      const isListed = sql`has(arrayMap(value -> lowerUTF8(value), ${param("Array(String)", values)}), lowerUTF8(${text}))`;
      if (values.length > 0) conditions.push(operator === "=" ? isListed : sql`NOT ${isListed}`);
    }
    for (const bound of own.filter(({ operator }) => operator === ">=" || operator === "<="))
      conditions.push(await boundCondition(table, text, bound));
  }
  return conditions.length > 0 ? allOf(...conditions) : undefined;
}

/** The commonest values of a column. `rows` selects the given columns from the rows to be counted. */
export function countValues(
  table: Filtered,
  { column, text }: ValuesRequest,
  rows: (columns: Sql) => Sql,
  signal?: AbortSignal,
): Promise<ValueCount[]> {
  return select(
    sql`
      SELECT argMax(spelling, rows) AS value, sum(rows) AS count
      FROM (SELECT spelling, count() AS rows FROM (${rows(sql`${columnText(table, column)} AS spelling`)}) GROUP BY spelling)
      WHERE position(lowerUTF8(spelling), lowerUTF8(${param("String", text.trim())})) > 0
      GROUP BY lowerUTF8(spelling) ORDER BY count DESC, value LIMIT 50`,
    { lane: "heavy", signal },
  );
}

/** Drops a column's own = and != filters, so that its unselected values are still counted and offered. */
export function dropColumnChoices(column: string, filters: Filter[]): Filter[] {
  return filters.filter(
    (filter) => foldLabel(filter.column) !== foldLabel(column) || !["=", "!="].includes(filter.operator),
  );
}
