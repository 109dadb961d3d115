import type { ColumnType } from "@/lib/dataset";
import type { StoredDataset } from "../datasets/catalogue";
import type { TextColumn } from "./condition";
import type { FoundColumn } from "./find-column";

/** A column that is stored as its file wrote it. */
export interface WrittenColumn {
  dataset: StoredDataset;
  text: TextColumn;
}

export const listWritten = (found: FoundColumn[]): WrittenColumn[] =>
  found.flatMap(({ dataset, column }) => (column.kind === "text" ? { dataset, text: column.text } : []));

export function getColumnType({ dataset, text }: WrittenColumn): ColumnType {
  const { columnTypes = {}, sourceColumns = [] } = dataset;
  if ("edge" in text) {
    const orders = sourceColumns.map((header) => columnTypes[header]?.order);
    return { type: "date", order: orders.find((order) => order && order !== "unsettled") };
  }
  return ("header" in text && Object.hasOwn(columnTypes, text.header) && columnTypes[text.header]) || { type: "text" };
}
