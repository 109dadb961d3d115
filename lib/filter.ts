import { z } from "zod";
import type { Dataset, DatasetKind } from "./dataset";

const OPERATORS = ["=", "!=", ">=", "<="] as const;

const filterSchema = z.object({
  column: z
    .string()
    .trim()
    .min(1, "A filter needs a column.")
    .max(300)
    .describe("Such as format, vendor, market, reach, cost or any imported column."),
  operator: z.enum(OPERATORS),
  value: z.string().trim().max(1000),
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
  return filterSchema.safeParse({ column, operator, value }).data ?? null;
}

export const filterText = ({ column, operator, value }: Filter): string => column + operator + value;

export const OWN_FILTER_COLUMNS: Record<DatasetKind, string[]> = {
  billboards: ["format", "vendor", "market", "reach", "cost", "name", "id"],
  places: ["category", "brand", "market", "name", "id"],
};

export function filterColumns(kind: DatasetKind, datasets: Dataset[]): string[] {
  return [...new Set([...OWN_FILTER_COLUMNS[kind], ...datasets.flatMap((dataset) => dataset.extraColumns)])];
}

/** Which column's values to count, and text that they must contain. */
export const valuesRequestSchema = z.object({
  column: filterSchema.shape.column,
  text: z.string().max(1000).default(""),
});
export type ValuesRequest = z.infer<typeof valuesRequestSchema>;

export interface ValueCount {
  value: string;
  count: number;
}
