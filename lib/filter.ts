import { z } from "zod";
import { boundedText } from "./bounded-text";
import type { Dataset } from "./dataset";
import type { DatasetKind } from "./dataset-kind";
import { foldLabel } from "./fold-label";

const OPERATORS = ["=", "!=", ">=", "<="] as const;

export const filterSchema = z.object({
  column: boundedText("A filter's column", 300)
    .min(1, "A filter needs a column.")
    .describe("A field such as format, vendor, market, reach or cost; dataset; or any header of the file."),
  operator: z.enum(OPERATORS),
  value: boundedText("A filter's value", 1000),
});
export type Filter = z.infer<typeof filterSchema>;

export const filtersSchema = z
  .array(filterSchema)
  .max(100, "Use at most 100 filters.")
  .default([])
  .describe("A row must have one of a column's = values, none of its != values, and meet every bound.");

/** Reads "Status=Live" or "cost<=3000". */
export function parseFilter(text: string): Filter | null {
  const [, column, operator, value] = /^(.+?)(!=|>=|<=|=)(.*)$/s.exec(text) ?? [];
  // Lengths are left to the request's schema: a filter that was dropped here would widen the search in silence.
  const known = OPERATORS.find((each) => each === operator);
  return column?.trim() && known ? { column: column.trim(), operator: known, value: value?.trim() ?? "" } : null;
}

export const filterText = ({ column, operator, value }: Filter): string => column + operator + value;

export const OWN_FILTER_COLUMNS: Record<DatasetKind, string[]> = {
  billboards: ["format", "vendor", "market", "reach", "cost", "name", "id", "dataset", "lat", "lon"],
  places: ["category", "brand", "market", "name", "id", "dataset", "lat", "lon"],
};

/** The fields, then the headers. One that only repeats its field's name, such as "Market", is not offered twice. */
export function filterColumns(kind: DatasetKind, datasets: Dataset[]): string[] {
  const headers = datasets.flatMap(({ extraColumns, fieldHeaders = {} }) => [
    ...OWN_FILTER_COLUMNS[kind].flatMap((field) => {
      const header = fieldHeaders[field];
      return header === undefined || foldLabel(header) === field ? [] : header;
    }),
    ...extraColumns.filter((header) => fieldHeaders[foldLabel(header)] !== header),
  ]);
  return [...new Set([...OWN_FILTER_COLUMNS[kind], ...headers])];
}

/** Which column's values to count, and text that they must contain. */
export const valuesRequestSchema = z.object({
  column: filterSchema.shape.column,
  text: boundedText("The text to find", 1000).default(""),
});
export type ValuesRequest = z.infer<typeof valuesRequestSchema>;

export interface ValueCount {
  value: string;
  count: number;
}
