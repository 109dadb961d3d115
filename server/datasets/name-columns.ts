import { isNumberField } from "@/lib/filter-columns";
import { foldLabel } from "@/lib/fold-label";
import { findOwnColumn, isStated, listHeaders, locateColumn } from "@/lib/locate-column";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "./catalogue";

/** The dataset's common names after a change. One name never stands for two of its columns. */
export function nameColumns(dataset: StoredDataset, changes: Record<string, string>): Record<string, string> {
  const names = new Map(Object.entries(dataset.columnNames ?? {}));
  const headers = [...listHeaders(dataset), ...names.keys()];
  const changed = Object.entries(changes).map(([typed, name]): [string, string] => {
    const header = headers.includes(typed) ? typed : headers.find((each) => foldLabel(each) === foldLabel(typed));
    if (header !== undefined) return [header, name];
    throw new Refusal(`"${dataset.name}" has no column "${typed}". It has ${listHeaders(dataset).join(", ")}.`);
  });
  for (const [header] of changed) names.delete(header);
  for (const [header, name] of changed) {
    if (name === "" || name === header) continue;
    const field = findOwnColumn(dataset.kind, name);
    const [taken] = locateColumn([{ ...dataset, columnNames: Object.fromEntries(names) }], name);
    const isItself = taken && (taken.header ?? dataset.fieldHeaders?.[taken.field ?? ""]) === header;
    if (field && !isItself && (isNumberField(field) || field === "vendor"))
      throw new Refusal(`To take "${header}" for the ${name} of "${dataset.name}", map its columns again.`);
    if (isStated(taken) && !isItself)
      throw new Refusal(`"${dataset.name}" already has a column "${name}", so "${header}" cannot take that name.`);
    names.set(header, field ?? name);
  }
  return Object.fromEntries(names);
}
