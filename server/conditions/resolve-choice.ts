import { foldLabel } from "@/lib/fold-label";
import type { StoredDataset } from "../datasets/catalogue";
import { ALWAYS, type Condition, NEVER } from "./condition";
import type { Column, NumberColumn } from "./find-column";
import { readStoredNumber } from "./read-typed-number";

/** The condition that one dataset's column has one of the values. */
export function resolveChoice(
  { dataset, column }: { dataset: StoredDataset; column: Column },
  values: string[],
): Condition {
  if (column.kind === "text") return { kind: "text", column: column.text, values };
  if (column.kind === "number") return { kind: "any", conditions: values.map((value) => equalNumber(column, value)) };
  const names = column.kind === "blank" ? [""] : [dataset.id, dataset.name, ...dataset.formerNames].map(foldLabel);
  return values.some((value) => names.includes(foldLabel(value))) ? ALWAYS : NEVER;
}

function equalNumber(column: NumberColumn, text: string): Condition {
  const { field, header } = column;
  const value = readStoredNumber(column, text);
  const equal: Condition[] = value === undefined ? [] : [{ kind: "number", field, operator: "=", value }];
  const unknown: Condition = { kind: "not", condition: { kind: "known", field } };
  if (header === undefined) return text === "" ? unknown : { kind: "any", conditions: equal };
  const kept: Condition = { kind: "text", column: { header }, values: [text] };
  return { kind: "any", conditions: [...equal, { kind: "all", conditions: [unknown, kept] }] };
}
