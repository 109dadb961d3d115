import type { DatasetKind } from "@/lib/dataset";
import type { Filter } from "@/lib/filter";
import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import { isAmbiguous, parseTypedAmount } from "@/lib/typed-amount";
import { float } from "../clickhouse/columns";
import { selectOne } from "../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { selectRows } from "../datasets/select-rows";

/** The table that filters apply to. */
export interface Filtered {
  kind: DatasetKind;
  datasets: StoredDataset[];
}

/** The condition for a `>=` or `<=` filter on the column `text`. An unknown or unreadable value never passes. */
export async function boundCondition(table: Filtered, text: Sql, { column, operator, value }: Filter): Promise<Sql> {
  const compare = (left: Sql, right: Sql): Sql => sql`ifNull(${left} ${trusted(operator)} ${right}, 0)`;
  const isAmount = table.kind === "billboards" && ["reach", "cost"].includes(foldLabel(column));
  if (/^\d{4}-\d\d-\d\d$/.test(value) && !isAmount && !Number.isNaN(Date.parse(value)))
    return compare(await readDates(table, text, column), sql`toDate32(${param("String", value)})`);

  const { numbers, hasDecimalPoint } = isAmount
    ? { numbers: trusted(foldLabel(column)), hasDecimalPoint: false }
    : await readNumbers(table, text);
  // In a column of decimals, such as ratings, a typed 4.125 is a decimal too, and not 4,125.
  const unsigned = value.replace(/^-/, "");
  const amount = hasDecimalPoint && isAmbiguous(unsigned) ? Number(unsigned) : parseTypedAmount(unsigned);
  if (amount === undefined)
    throw new Refusal(`The filter on "${column}" needs a number, or a date as in 2027-03-31, not "${value}".`);
  return compare(numbers, float(unsigned === value ? amount : -amount));
}

/** For each test, the versions in which some row passes it. Each file has its own way of writing numbers and dates. */
async function versionsWhere({ kind, datasets }: Filtered, tests: Sql[]): Promise<number[][]> {
  const lists = tests.map((test) => sql`arraySort(groupUniqArrayIf(version, ${test}))`);
  const query = sql`SELECT [${joinSql(lists, ", ")}] AS versions FROM ${trusted(kind)} WHERE ${selectRows(datasets)}`;
  return (await selectOne<{ versions: number[][] }>(query, { lane: "list" })).versions;
}

/** `special` in those versions, and `usual` in the rest. */
function byVersion(versions: number[], special: Sql, usual: Sql): Sql {
  return versions.length > 0 ? sql`if(version IN ${param("Array(UInt64)", versions)}, ${special}, ${usual})` : usual;
}

/** Extra columns are stored as the file's text, so the decimal mark is inferred from the whole column. */
async function readNumbers(table: Filtered, text: Sql): Promise<{ numbers: Sql; hasDecimalPoint: boolean }> {
  const digits = sql`replaceRegexpAll(${text}, '[\\\\s\\\\p{Z}\\\\p{Sc}%]', '')`;
  const provesComma = sql`match(${digits}, '^-?[0-9.]*,([0-9]{1,2}|[0-9]{4,})$')`;
  const provesPoint = sql`match(${digits}, '^-?[0-9,]*[.]([0-9]{1,2}|[0-9]{4,})$')`;
  const hasPoint = sql`match(${digits}, '^-?[0-9,]*[.][0-9]+$')`;
  const [withCommas = [], withPoints = []] = await versionsWhere(table, [provesComma, hasPoint]);
  const byPoint = sql`toFloat64OrNull(replaceAll(${digits}, ',', ''))`;
  const byComma = sql`if(${provesPoint}, ${byPoint}, toFloat64OrNull(replaceAll(replaceAll(${digits}, '.', ''), ',', '.')))`;
  return {
    numbers: byVersion(withCommas, byComma, byPoint),
    hasDecimalPoint: withPoints.length > 0 && withCommas.length === 0,
  };
}

/** The column's other dates decide whether 03/04/2027 is March or April. If they cannot, the filter is refused. */
async function readDates(table: Filtered, text: Sql, column: string): Promise<Sql> {
  const parts = sql`arrayMap(part -> toUInt8(part), extractGroups(${text}, '^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2}'))`;
  const [dayFirst = [], monthFirst = [], differ = []] = await versionsWhere(table, [
    sql`${parts}[1] > 12`,
    sql`${parts}[2] > 12`,
    sql`${parts}[1] != ${parts}[2]`,
  ]);
  if (differ.some((version) => dayFirst.includes(version) === monthFirst.includes(version))) {
    throw new Refusal(
      `The dates in "${column}" could have the day or the month first. Write them as 2027-03-31 and import the file again.`,
    );
  }
  const time = byVersion(
    monthFirst,
    sql`parseDateTime64BestEffortUSOrNull(${text}, 0, 'UTC')`,
    sql`parseDateTime64BestEffortOrNull(${text}, 0, 'UTC')`,
  );
  return sql`if(length(${text}) >= 6, toDate32(${time}), NULL)`;
}
