import { z } from "zod";
import { boundedText } from "./bounded-text";
import { countDays, type Period, periodSchema } from "./period";

const SETUP = "A set-up cost must be a number from 0.";

/** How a vendor sells, where its grid does not say. */
export const termsSchema = z.object({
  cycle: periodSchema.optional().describe("The period that it sells by. By default, that of its file's rates."),
  wholeCycles: z.boolean().optional().describe("True if a flight is charged as a whole number of cycles."),
  setupByFormat: z
    .array(z.object({ format: boundedText("A format", 1000), cost: z.number(SETUP).min(0, SETUP).max(1e12, SETUP) }))
    .max(200, "Give set-up costs for at most 200 formats.")
    .optional()
    .describe('For billboards that state no set-up cost. The format "" stands for all that are not listed.'),
});
export type Terms = z.infer<typeof termsSchema>;

interface Seller {
  terms?: Terms | undefined;
  costPeriod?: Period | undefined;
}

export const getCycle = ({ terms, costPeriod }: Seller): Period => terms?.cycle ?? costPeriod ?? "4weeks";

export function countBilledWeeks(seller: Seller, weeks: number): number {
  const cycleDays = countDays(getCycle(seller));
  return seller.terms?.wholeCycles ? (Math.ceil((7 * weeks) / cycleDays) * cycleDays) / 7 : weeks;
}

/** A four-week cost as the rate for one cycle. */
export const toCycleRate = (cost: number, cycle: Period): number =>
  Math.round((100 * cost * countDays(cycle)) / 28) / 100;
