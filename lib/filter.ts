import { z } from "zod";
import { boundedText } from "./bounded-text";

const OPERATORS = ["=", "!=", ">=", "<="] as const;

export const filterSchema = z.object({
  column: boundedText("A filter's column", 300)
    .min(1, "A filter needs a column.")
    .describe("A field such as format, vendor, market, reach or cost; dataset; or any header of the file."),
  operator: z.enum(OPERATORS),
  value: boundedText("A filter's value", 1000),
  ifPresent: z
    .boolean()
    .optional()
    .describe("Only for the datasets that have the column. Otherwise it counts as blank in the others."),
});
export type Filter = z.infer<typeof filterSchema>;

export const filtersSchema = z
  .array(filterSchema)
  .max(100, "Use at most 100 filters.")
  .default([])
  .describe("A row must have one of a column's = values, none of its != values, and meet every bound.");

/** It goes before the column, since many a header ends in a question mark. */
const IF_PRESENT = "if-present:";

/** Reads "Status=Live", "cost<=3000" or "if-present:Lit=Yes". */
export function parseFilter(text: string): Filter | null {
  const ifPresent = text.startsWith(IF_PRESENT);
  const [, column, operator, value] =
    /^(.+?)(!=|>=|<=|=)(.*)$/s.exec(text.slice(ifPresent ? IF_PRESENT.length : 0)) ?? [];
  // Lengths are left to the request's schema: a filter that was dropped here would widen the search in silence.
  const known = OPERATORS.find((each) => each === operator);
  if (!column?.trim() || !known) return null;
  return { column: column.trim(), operator: known, value: value?.trim() ?? "", ...(ifPresent && { ifPresent }) };
}

/** The value follows the last colon, so the condition may hold others. */
export function splitRule(text: string): [Filter, string] | null {
  const [, condition = "", value = ""] = /^(.+):([^:]+)$/s.exec(text) ?? [];
  const filter = parseFilter(condition);
  return filter && [filter, value.trim()];
}

export const filterText = ({ column, operator, value, ifPresent }: Filter): string =>
  (ifPresent ? IF_PRESENT : "") + column + operator + value;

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
