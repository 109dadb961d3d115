import type { DatasetKind } from "@/lib/dataset-kind";
import type { TextField } from "@/lib/fields";
import { filterColumns, isNumberField } from "@/lib/filter-columns";
import { isEdge, isStated, type Located, listHeaders, listSourceHeaders, locateColumn } from "@/lib/locate-column";
import { Refusal } from "@/lib/refusal";
import type { StoredDataset } from "../datasets/catalogue";
import { has, readTerms } from "../ingest/columns/terms";
import type { NumberField, TextColumn } from "./condition";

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

export interface FoundColumn {
  dataset: StoredDataset;
  column: Column;
  /** Another dataset has the column, and this one does not. */
  isLacking: boolean;
}

/** The column in each dataset, in their order. It is blank in those that lack it, and refused if all do. */
export function findColumns({ kind, datasets }: Filtered, name: string): FoundColumn[] {
  const located = locateColumn(datasets, name);
  if (!located.some(Boolean)) {
    // Whoever types a name may have meant a header that the screen offers only as its field.
    const names = new Set([...filterColumns(kind, datasets), ...datasets.flatMap(listHeaders)]);
    throw new Refusal(`The ${kind} have no column "${name}". They have ${[...names].join(", ")}.`);
  }
  const isBooked = located.some(
    (each) => each?.field === "availableFrom" && has(readTerms(each.header ?? ""), "taken"),
  );
  return datasets.map((dataset, index) => ({
    dataset,
    column: toColumn(dataset, located[index], isBooked),
    isLacking: !isStated(located[index]) && located.some(isStated),
  }));
}

/** The same for two names of one column, such as a field and its header. */
export function identifyColumn(table: Filtered, name: string): string {
  const columns = findColumns(table, name).map(({ column, isLacking }) => (isLacking ? undefined : column));
  return JSON.stringify(columns.map((column) => (column?.kind === "number" ? [column.field, column.factor] : column)));
}

function toColumn(dataset: StoredDataset, located: Located | undefined, isBooked: boolean): Column {
  const { name } = dataset;
  if (!located) return { kind: "blank" };
  if (located.field === undefined) return { kind: "text", text: { header: located.header } };
  const { field, header, factor } = located;
  if (field === "point") throw new Refusal(`"${header}" holds both coordinates in "${name}". Use lat or lon instead.`);
  if (field === "currency")
    throw new Refusal(`"${header}" became the currency of the whole of "${name}". Filter by dataset instead.`);
  if (isEdge(field)) {
    const kept = header ?? listSourceHeaders(dataset, field)[0];
    return { kind: "text", text: { edge: field, daysBefore: Number(isBooked), kept } };
  }
  if (field === "dataset") return { kind: "dataset" };
  if (isNumberField(field)) return { kind: "number", field: field as NumberField, factor, header };
  return { kind: "text", text: { field: field as TextField } };
}
