import type { DatasetKind } from "@/lib/dataset-kind";
import { filterColumns, OWN_FILTER_COLUMNS } from "@/lib/filter";
import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "../datasets/catalogue";
import type { NumberField, TextColumn, TextField } from "./condition";

/** The table that filters apply to. */
export interface Filtered {
  kind: DatasetKind;
  datasets: StoredDataset[];
}

export interface NumberColumn {
  kind: "number";
  field: NumberField;
  /** The stored number is this many times the one that the column's name means. */
  factor: number;
  /** Cells that were not numbers, such as "TBD", are kept under this. */
  header?: string | undefined;
}

/** What a column's name means in one dataset. */
export type Column = { kind: "text"; text: TextColumn } | NumberColumn | { kind: "dataset" } | { kind: "blank" };

const isNumberField = (field: string): field is NumberField => ["reach", "cost", "lat", "lon"].includes(field);

/** A file's own column with exactly one of these names comes first, as when an export is imported again. */
const YIELDING_FIELDS = ["dataset", "lat", "lon"];

/** The column in each dataset, in their order. It is blank in those that lack it, and refused if all do. */
export function findColumns({ kind, datasets }: Filtered, name: string): { dataset: StoredDataset; column: Column }[] {
  const columns = datasets.map((dataset) => findColumn(dataset, name));
  if (!columns.some(Boolean))
    throw new Refusal(`The ${kind} have no column "${name}". They have ${filterColumns(kind, datasets).join(", ")}.`);
  return datasets.map((dataset, index) => ({ dataset, column: columns[index] ?? { kind: "blank" } }));
}

/** The same for two names of one column, such as a field and its header. */
export function identifyColumn(table: Filtered, name: string): string {
  const columns = findColumns(table, name).map(({ column }) => column);
  return JSON.stringify(columns.map((column) => (column.kind === "number" ? [column.field, column.factor] : column)));
}

/** A name may be in any letter case. A field's name means the field, unless another column is spelled exactly so. */
function findColumn(dataset: StoredDataset, name: string): Column | undefined {
  const folded = foldLabel(name);
  const field = OWN_FILTER_COLUMNS[dataset.kind].find((own) => own === folded);
  const headers = [...dataset.extraColumns, ...Object.values(dataset.fieldHeaders ?? {})];
  if (!field) {
    headers.push(...(dataset.blankColumns ?? []));
    const header = headers.includes(name) ? name : headers.find((each) => foldLabel(each) === folded);
    return header === undefined ? undefined : readHeader(dataset, header);
  }
  if (!headers.includes(name) || (name === field && !YIELDING_FIELDS.includes(field))) return readField(field);
  // Where no headers were recorded, a kept "Cost" holds only the cells that were not numbers.
  const isOwnHeader = dataset.fieldHeaders ? dataset.fieldHeaders[field] === name : ["reach", "cost"].includes(field);
  return isOwnHeader ? readField(field, name) : readHeader(dataset, name);
}

function readField(field: string, header?: string, factor = 1): Column {
  if (field === "dataset") return { kind: "dataset" };
  if (isNumberField(field)) return { kind: "number", field, factor, header };
  return { kind: "text", text: { field: field as TextField } };
}

function readHeader({ name, fieldHeaders = {}, factors = {} }: StoredDataset, header: string): Column {
  const field = Object.keys(fieldHeaders).find((each) => fieldHeaders[each] === header);
  if (field === "point") throw new Refusal(`"${header}" holds both coordinates in "${name}". Use lat or lon instead.`);
  if (field === "currency")
    throw new Refusal(`"${header}" became the currency of the whole of "${name}". Filter by dataset instead.`);
  return field ? readField(field, header, factors[field]) : { kind: "text", text: { header } };
}
