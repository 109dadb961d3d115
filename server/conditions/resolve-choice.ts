import { foldLabel } from "@/lib/fold-label";
import { isRefusal } from "@/lib/refusal";
import { parseWrittenDate } from "@/lib/written-date";
import { countRows } from "../clickhouse/select";
import { sql, trusted } from "../clickhouse/sql";
import { selectRows } from "../datasets/select-rows";
import { CODE } from "../datasets/type-column";
import { compareDates } from "./compare-dates";
import { compareNumbers } from "./compare-numbers";
import { ALWAYS, type Condition, NEVER } from "./condition";
import { conditionSql } from "./condition-sql";
import type { FoundColumn, NumberColumn } from "./find-column";
import { chooseGroup } from "./place-groups";
import { readStoredNumber, readTypedNumber } from "./read-typed-number";
import { getColumnType, listWritten, type WrittenColumn } from "./written-column";

/** For each dataset, the condition that its column has one of the values. Numbers and dates may be spelled otherwise. */
export async function resolveChoice(
  found: FoundColumn[],
  name: string,
  values: string[],
  signal?: AbortSignal,
): Promise<Condition[]> {
  const written = listWritten(found);
  const byValue = values.map((value) => equalByValue(written, name, value, signal));
  const equals = (
    await Promise.all([...byValue, ...found.map((each) => findInCategories(each, values, signal))])
  ).flat();
  return found.map((each) => {
    const spelled = equalAsSpelled(each, values);
    const others = equals.filter(({ version }) => version === each.dataset.version).map(({ condition }) => condition);
    return others.length > 0 ? { kind: "any", conditions: [spelled, ...others] } : spelled;
  });
}

/** A place has each category that its cell lists. */
async function findInCategories(
  { dataset, column }: FoundColumn,
  values: string[],
  signal?: AbortSignal,
): Promise<{ version: number; condition: Condition }[]> {
  if (column.kind !== "text" || !("field" in column.text) || column.text.field !== "category") return [];
  const groups = await Promise.all(values.map((category) => chooseGroup(dataset, { brands: [], category }, signal)));
  return groups.flat().map((condition) => ({ version: dataset.version, condition }));
}

export function equalAsSpelled({ dataset, column }: FoundColumn, values: string[]): Condition {
  if (column.kind === "text") return { kind: "text", column: column.text, values };
  if (column.kind === "number") return { kind: "any", conditions: values.map((value) => equalNumber(column, value)) };
  const names = column.kind === "blank" ? [""] : [dataset.id, dataset.name, ...dataset.formerNames].map(foldLabel);
  return values.some((value) => names.includes(foldLabel(value))) ? ALWAYS : NEVER;
}

function equalNumber(column: NumberColumn, text: string): Condition {
  const { field, header } = column;
  const value = readStoredNumber(column, text);
  const equal: Condition[] = value === undefined ? [] : [equalRounded(column, value)];
  const unknown: Condition = { kind: "not", condition: { kind: "known", field } };
  if (header === undefined) return text === "" ? unknown : { kind: "any", conditions: equal };
  const kept: Condition = { kind: "text", column: { header }, values: [text] };
  // A set-up cost of "Included" is known, as 0.
  return {
    kind: "any",
    conditions: [...equal, field !== "setupCost" || text === "" ? { kind: "all", conditions: [unknown, kept] } : kept],
  };
}

/** An amount in another period is listed to four decimals, and must be found by them. */
function equalRounded({ field, factor }: NumberColumn, value: number): Condition {
  if (factor === 1) return { kind: "number", field, operator: "=", value };
  const slack = 0.00005 * factor;
  return {
    kind: "all",
    conditions: [
      { kind: "number", field, operator: ">=", value: value - slack },
      { kind: "number", field, operator: "<=", value: value + slack },
    ],
  };
}

async function equalByValue(
  written: WrittenColumn[],
  name: string,
  value: string,
  signal?: AbortSignal,
): Promise<{ version: number; condition: Condition }[]> {
  const ofType = (type: string): WrittenColumn[] => written.filter((column) => getColumnType(column).type === type);
  const isDate = ofType("date").length > 0 && !!parseWrittenDate(value);
  const isNumber = !new RegExp(CODE).test(value) && readTypedNumber(value, { point: "decimal" }) !== undefined;
  const columns = isDate ? ofType("date") : isNumber ? ofType("number") : [];
  if (columns.length === 0) return [];
  try {
    const each = await (isDate ? compareDates : compareNumbers)(
      columns,
      { column: name, operator: "=", value },
      signal,
    );
    return columns.map(({ dataset: { version } }, index) => ({ version, condition: each[index] as Condition }));
  } catch (error) {
    // A value that was picked from the column means those cells, however they are to be read.
    if (isRefusal(error) && error.code === "invalid" && (await hasCell(columns, value, signal))) return [];
    throw error;
  }
}

async function hasCell(columns: WrittenColumn[], value: string, signal?: AbortSignal): Promise<boolean> {
  for (const { dataset, text } of columns) {
    const isCell = conditionSql({ kind: "text", column: text, values: [value] });
    const rows = sql`SELECT 1 FROM ${trusted(dataset.kind)} WHERE ${selectRows([dataset])} AND ${isCell}`;
    if ((await countRows(rows, { lane: "list", signal })) > 0) return true;
  }
  return false;
}
