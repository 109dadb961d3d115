import { z } from "zod";

const UNIT_DAYS = { day: 1, week: 7, month: 365.25 / 12, year: 365.25 };
export type Period = keyof typeof UNIT_DAYS | `${number}${"days" | "weeks" | "months"}`;

export function countDays(period: Period): number {
  return (Number.parseInt(period, 10) || 1) * UNIT_DAYS[period.replace(/^\d+|s$/g, "") as keyof typeof UNIT_DAYS];
}

export const periodSchema = z
  .string()
  .regex(
    /^(day|week|month|year|[1-9]\d{0,2}(days|weeks|months))$/,
    "A period is day, week, month or year, or several, as in 10days, 4weeks or 3months.",
  ) as z.ZodType<Period, string>;
