import { FIELDS } from "@/lib/fields";
import { Refusal } from "@/lib/refusal";
import { parseWrittenDate } from "@/lib/written-date";
import { compareDates } from "./compare-dates";
import { compareNumbers } from "./compare-numbers";
import { type Comparison, type Condition, NEVER } from "./condition";
import type { FoundColumn } from "./find-column";
import { readStoredNumber, refuseTyped } from "./read-typed-number";
import { getColumnType, listWritten } from "./written-column";

/** The condition for a `>=` or `<=` filter in each dataset, since each file has its own way with numbers and dates. */
export async function resolveBound(
  found: FoundColumn[],
  bound: Comparison,
  signal?: AbortSignal,
): Promise<Condition[]> {
  const { column: name, operator, value } = bound;
  const written = listWritten(found);
  if (written.some(({ text }) => "field" in text && FIELDS[text.field].type === "dates"))
    throw new Refusal(`"${name}" holds ranges of dates. Set a bound on "Available from" or "Available to" instead.`);
  const holdsDates = written.some((column) => getColumnType(column).type === "date");
  // Among numbers, 20270301 is a number.
  const isDate = !!parseWrittenDate(value) && (holdsDates || /\D/.test(value));
  if (holdsDates && !isDate)
    throw new Refusal(`The filter on "${name}" needs a whole date, as in 2027-03-31, not "${value}".`);
  const compared = written.length > 0 ? await (isDate ? compareDates : compareNumbers)(written, bound, signal) : [];

  return found.map(({ column }): Condition => {
    if (column.kind === "blank") return NEVER;
    if (column.kind === "dataset") throw new Refusal(`Choose a dataset with = or !=, not with ${operator}.`);
    if (column.kind === "text") return compared.shift() as Condition;
    return {
      kind: "number",
      field: column.field,
      operator,
      value: readStoredNumber(column, value) ?? refuseTyped(bound),
    };
  });
}
