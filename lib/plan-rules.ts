import { z } from "zod";
import { describeFilters } from "./describe-places";
import { type Filter, filterSchema, filterText, splitRule } from "./filter";

const SHARE = "A share must be from 0% to 100%.";
const AMOUNT = "A spend rule's amount must be a number from 0.";
const LEAST = "The billboards per place must be a whole number from 1 to 20.";

export const leastRuleSchema = filterSchema.extend({ least: z.int(LEAST).min(1, LEAST).max(20, LEAST) });
export type LeastRule = z.infer<typeof leastRuleSchema>;

export const spendRuleSchema = filterSchema
  .extend({
    bound: z.enum(["min", "max"]),
    amount: z.number(AMOUNT).min(0, AMOUNT).max(1e12, AMOUNT).optional(),
    percent: z.number(SHARE).min(0, SHARE).max(100, SHARE).optional().describe("Of the plan's whole cost."),
  })
  .refine(
    ({ amount, percent }) => (amount === undefined) !== (percent === undefined),
    "A spend rule has either an amount or a percent.",
  );
export type SpendRule = z.infer<typeof spendRuleSchema>;

/** Reads "Type=Flagship:3". */
export function parseLeastRule(text: string): LeastRule | null {
  const [filter, least = ""] = splitRule(text) ?? [];
  return filter && /^\d+$/.test(least) ? { ...filter, least: Number(least) } : null;
}

export const leastRuleText = (rule: LeastRule): string => `${filterText(rule)}:${rule.least}`;

/** Reads "market=Brooklyn:20%" or "vendor=Acme:50000". */
export function parseSpendRule(
  bound: SpendRule["bound"],
  text: string,
  readAmount: (text: string) => number | undefined,
): SpendRule | null {
  const [filter, value = ""] = splitRule(text) ?? [];
  const percent = /^(\d+(?:[.,]\d+)?)\s*%$/.exec(value)?.[1];
  const amount = value.includes("%") ? undefined : readAmount(value);
  if (filter && percent) return { ...filter, bound, percent: Number(percent.replace(",", ".")) };
  return filter && amount !== undefined && amount >= 0 ? { ...filter, bound, amount } : null;
}

export const spendRuleText = (rule: SpendRule): string => `${filterText(rule)}:${rule.amount ?? `${rule.percent}%`}`;

/** "Indoor screen (format)", or "billboards whose cost is at least 500". */
const describeTarget = (filter: Filter): string =>
  filter.operator === "=" && filter.value
    ? `${filter.value} (${filter.column})`
    : `billboards whose ${describeFilters([filter])}`;

export function describeSpendRule(rule: SpendRule, formatAmount: (amount: number) => string): string {
  const limit = rule.amount === undefined ? `${rule.percent}%` : formatAmount(rule.amount);
  return `${rule.bound === "min" ? "At least" : "At most"} ${limit} on ${describeTarget(rule)}`;
}
