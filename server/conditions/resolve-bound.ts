import type { Filter } from "@/lib/filter";
import { Refusal } from "@/lib/refusal";
import { selectOne } from "../clickhouse/select";
import { joinSql, type Sql, sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "../datasets/catalogue";
import { selectRows } from "../datasets/select-rows";
import { hasPoint, provesComma, textSql } from "./column-sql";
import { type Condition, NEVER } from "./condition";
import { type Filtered, findColumns } from "./find-column";
import { readStoredNumber, readTypedNumber } from "./read-typed-number";

/** The condition for a `>=` or `<=` filter in each dataset, since each file has its own way with numbers and dates. */
export async function resolveBound(table: Filtered, filter: Filter, signal?: AbortSignal): Promise<Condition[]> {
  const { column: name, value } = filter;
  const operator = filter.operator === ">=" ? ">=" : "<=";
  const isDate = /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
  const refuse = (): never => {
    throw new Refusal(`The filter on "${name}" needs a number, or a date as in 2027-03-31, not "${value}".`);
  };
  const columns = findColumns(table, name);
  const signs = await Promise.all(
    columns.map(({ dataset, column }) =>
      column.kind === "text"
        ? findSigns(dataset, (isDate ? dateSigns : numberSigns)(textSql(column.text)), signal)
        : [],
    ),
  );
  const amongDecimals = signs.some(([, point]) => point) && !signs.some(([comma]) => comma);

  return columns.map(({ column }, index): Condition => {
    if (column.kind === "blank") return NEVER;
    if (column.kind === "dataset") throw new Refusal(`Choose a dataset with = or !=, not with ${operator}.`);
    if (column.kind === "number")
      return { kind: "number", field: column.field, operator, value: readStoredNumber(column, value) ?? refuse() };
    if (!isDate) {
      const [decimalComma = false] = signs[index] ?? [];
      const bound = readTypedNumber(value, amongDecimals) ?? refuse();
      return { kind: "written-number", column: column.text, decimalComma, operator, value: bound };
    }
    const [dayFirst, monthFirst = false, differ] = signs[index] ?? [];
    if (differ && dayFirst === monthFirst) {
      throw new Refusal(
        `The dates in "${name}" could have the day or the month first. Write them as 2027-03-31 and import the file again.`,
      );
    }
    return { kind: "written-date", column: column.text, monthFirst, operator, date: value };
  });
}

const numberSigns = (text: Sql): Sql[] => [provesComma(text), hasPoint(text)];

/** The column's other dates decide whether 03/04/2027 is March or April. */
function dateSigns(text: Sql): Sql[] {
  const parts = sql`arrayMap(part -> toUInt8(part), extractGroups(${text}, '^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2}'))`;
  return [sql`${parts}[1] > 12`, sql`${parts}[2] > 12`, sql`${parts}[1] != ${parts}[2]`];
}

/** For each test, whether some row passes it. */
async function findSigns(dataset: StoredDataset, tests: Sql[], signal?: AbortSignal): Promise<boolean[]> {
  const counts = tests.map((test) => sql`countIf(${test})`);
  const query = sql`SELECT [${joinSql(counts, ", ")}] AS counts FROM ${trusted(dataset.kind)} WHERE ${selectRows([dataset])}`;
  return (await selectOne<{ counts: number[] }>(query, { lane: "list", signal })).counts.map((count) => count > 0);
}
