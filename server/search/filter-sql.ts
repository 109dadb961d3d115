import type { DatasetKind } from "@/lib/dataset";
import { type Filter, filterColumns, OWN_FILTER_COLUMNS, type ValueCount, type ValuesRequest } from "@/lib/filter";
import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "../datasets/catalogue";
import { rowsOf, versionsOf } from "../datasets/rows-of";
import { float } from "../db/columns";
import { select, selectOne } from "../db/select";
import { allOf, joinSql, param, render, type Sql, sql, trusted } from "../db/sql";
import { parseAmount } from "../ingest/values/amount";

/** The table that filters apply to. */
export interface Filtered {
  kind: DatasetKind;
  datasets: StoredDataset[];
}

const isKept = (kind: DatasetKind, column: string): boolean => !OWN_FILTER_COLUMNS[kind].includes(column);

const isAmount = ({ kind }: Filtered, column: string): boolean =>
  kind === "billboards" && ["reach", "cost"].includes(foldLabel(column));

/** A column's text. Its name may be in any letter case, and two datasets may spell it differently. */
function columnText({ kind, datasets }: Filtered, column: string): Sql {
  const alike = filterColumns(kind, datasets).filter((name) => foldLabel(name) === foldLabel(column));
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
  const textOf = ({ column }: Filter): string => JSON.stringify(render(columnText(table, column)));
  for (const identity of new Set(filters.map(textOf))) {
    const own = filters.filter((filter) => textOf(filter) === identity);
    const text = columnText(table, own[0]?.column ?? "");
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

/** A row whose value is unknown or unreadable meets no bound. */
async function boundCondition(table: Filtered, text: Sql, { column, operator, value }: Filter): Promise<Sql> {
  // Each file has its own way of writing numbers and dates.
  const compare = async (read: (one: Filtered) => Promise<Sql>, right: Sql): Promise<Sql> => {
    const each = table.datasets.map(
      async (dataset) =>
        sql`(${versionsOf([dataset])} AND ifNull(${await read({ ...table, datasets: [dataset] })} ${trusted(operator)} ${right}, 0))`,
    );
    return sql`(${joinSql(await Promise.all(each), " OR ")})`;
  };
  if (/^\d{4}-\d\d-\d\d$/.test(value) && !isAmount(table, column) && !Number.isNaN(Date.parse(value))) {
    return compare((one) => dateOf(one, text, column), sql`toDate32(${param("String", value)})`);
  }
  const amount = parseAmount(value.replace(/^-/, ""))?.point;
  if (amount === undefined)
    throw new Refusal(`The filter on "${column}" needs a number, or a date as in 2027-03-31, not "${value}".`);
  return compare(
    async (one) => (isAmount(table, column) ? trusted(foldLabel(column)) : numberOf(one, text)),
    float(value.startsWith("-") ? -amount : amount),
  );
}

function holdsAny({ kind, datasets }: Filtered, tests: Sql[]): Promise<boolean[]> {
  const found = joinSql(
    tests.map((test) => sql`toBool(max(${test}))`),
    ", ",
  );
  return selectOne<{ found: boolean[] }>(
    sql`SELECT [${found}] AS found FROM ${trusted(kind)} WHERE ${rowsOf(datasets)}`,
    { lane: "list" },
  ).then((row) => row.found);
}

/** Kept columns are text as the file had it, so the column as a whole shows its decimal mark. */
async function numberOf(table: Filtered, text: Sql): Promise<Sql> {
  const digits = sql`replaceRegexpAll(${text}, '[\\\\s\\\\p{Z}\\\\p{Sc}%]', '')`;
  const provesComma = sql`match(${digits}, '^-?[0-9.]*,([0-9]{1,2}|[0-9]{4,})$')`;
  const provesPoint = sql`match(${digits}, '^-?[0-9,]*[.]([0-9]{1,2}|[0-9]{4,})$')`;
  const [hasDecimalComma] = await holdsAny(table, [provesComma]);
  const withPoint = sql`toFloat64OrNull(replaceAll(${digits}, ',', ''))`;
  return hasDecimalComma
    ? sql`if(${provesPoint}, ${withPoint}, toFloat64OrNull(replaceAll(replaceAll(${digits}, '.', ''), ',', '.')))`
    : withPoint;
}

/** Whether 03/04/2027 is March or April is shown by the column's other dates, or not at all. */
async function dateOf(table: Filtered, text: Sql, column: string): Promise<Sql> {
  const parts = sql`arrayMap(part -> toUInt8(part), extractGroups(${text}, '^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2}'))`;
  const [dayFirst, monthFirst, differ] = await holdsAny(table, [
    sql`${parts}[1] > 12`,
    sql`${parts}[2] > 12`,
    sql`${parts}[1] != ${parts}[2]`,
  ]);
  if (differ && dayFirst === monthFirst) {
    throw new Refusal(
      `The dates in "${column}" could have the day or the month first. Write them as 2027-03-31 and import the file again.`,
    );
  }
  const parse = trusted(monthFirst ? "parseDateTime64BestEffortUSOrNull" : "parseDateTime64BestEffortOrNull");
  return sql`if(length(${text}) >= 6, toDate32(${parse}(${text}, 0, 'UTC')), NULL)`;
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

/** A column's counts ignore its own choice of values, so that the others stay on offer. */
export function withoutChoicesOf(column: string, filters: Filter[]): Filter[] {
  return filters.filter(
    (filter) => foldLabel(filter.column) !== foldLabel(column) || !["=", "!="].includes(filter.operator),
  );
}
