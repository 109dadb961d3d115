import { z } from "zod";
import { boundedText } from "./bounded-text";
import { filterSchema } from "./filter";
import { DEFAULT_WEEKS } from "./flight";
import { goalSchema, lockSchema } from "./plan-lock";
import { MAX_SENT, sentBillboardSchema } from "./plan-revision";
import { leastRuleSchema, spendRuleSchema } from "./plan-rules";
import { questionSchema, searchRequestSchema, weeksSchema } from "./search-request";

const id = boundedText("An id", 400).min(1, "An id cannot be blank.");
export const idsSchema = z.array(id).max(3000, "Pin or ban at most 3,000 ids.").default([]);
const money = (name: string): z.ZodNumber =>
  z
    .number(`The ${name} must be a number.`)
    .positive(`The ${name} must be above 0.`)
    .max(1e12, `The ${name} is too large.`);

function count(name: string, most: number): z.ZodInt {
  const message = `${name} must be a whole number from 1 to ${most}.`;
  return z.int(message).min(1, message).max(most, message);
}

export const revisionSchema = count("A revision", 2 ** 32 - 1);
export const planId = z.uuid("That names no saved plan.");
export const savedSourceSchema = z.object({ saved: planId, revision: revisionSchema.optional() });

const sentPlanSchema = z.object({
  billboards: z.array(sentBillboardSchema).max(MAX_SENT, "A plan to revise has at most 50,000 billboards."),
  cost: z.number().optional().describe("A budget above this keeps all that is left, and adds freely."),
});

const PRICE = "A price must be a number from 0.";
const MAX_NEW = "The most new billboards must be a whole number from 0.";

export const planRequestSchema = searchRequestSchema
  .omit({ limit: true, offset: true })
  .extend({
    budget: money("budget").describe("In the billboards' currency."),
    weeks: weeksSchema.default(DEFAULT_WEEKS),
    goal: goalSchema.default("coverage"),
    least: count("The least billboards per place", 20)
      .optional()
      .describe("A place counts as covered only with this many. Under the goal of impressions, it is met first."),
    most: count("The most billboards per place", 1000)
      .optional()
      .describe("The most billboards that a place may have."),
    pins: idsSchema.describe("Billboards to buy whatever happens, each as id or dataset/id."),
    bans: idsSchema.describe("Billboards never to buy."),
    prices: z
      .array(z.object({ id, price: z.number(PRICE).min(0, PRICE).max(1e12, "The price is too large.") }))
      .max(3000, "Give at most 3,000 prices.")
      .default([])
      .describe("Negotiated four-week prices. 0 is a bonus, whose set-up is still paid."),
    priority: z
      .array(filterSchema)
      .max(100, "Use at most 100 conditions for priority places.")
      .optional()
      .describe("Places that meet any of these are covered first."),
    leastRules: z
      .array(leastRuleSchema)
      .max(50, "Use at most 50 rules for billboards per place.")
      .optional()
      .describe("A place wants the billboards of the first rule that it meets, and otherwise `least`."),
    spendRules: z
      .array(spendRuleSchema)
      .max(20, "Use at most 20 spend rules.")
      .optional()
      .describe("Each bounds the money that goes to the billboards that meet its condition. None is ever broken."),
    from: z
      .union(
        [savedSourceSchema, sentPlanSchema],
        "The plan to revise is a saved one, or a list of at most 50,000 billboards, each with its dataset and id.",
      )
      .optional()
      .describe("A plan that was sent, to revise with the fewest changes."),
    maxNew: z
      .int(MAX_NEW)
      .min(0, MAX_NEW)
      .optional()
      .describe("How many billboards a revision may add, pins aside. By default as many as it has lost."),
    approved: idsSchema.unwrap().optional().describe("Sent billboards that a revision drops only if it must."),
    lock: lockSchema
      .optional()
      .describe("Billboards that all stay while they fit the brief. Only those that are lost are replaced."),
  })
  .refine(
    ({ least = 1, leastRules = [], most }) => !most || [{ least }, ...leastRules].every((rule) => rule.least <= most),
    "The least billboards per place cannot be more than the most.",
  )
  .refine(
    ({ from, maxNew, approved }) => from || (maxNew === undefined && !approved?.length),
    "A limit on new billboards, and approved ones, need a plan to revise.",
  );
export type PlanRequest = z.infer<typeof planRequestSchema>;

export const pastedIdsSchema = z.object({ question: questionSchema, text: boundedText("A pasted list", 1_500_000) });

/** The ids that a text names, as the inventory spells them, and the rest of the text. */
export type MatchedIds = Record<"ids" | "unknown", string[]>;
