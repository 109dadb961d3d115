import { z } from "zod";
import { boundedText } from "./bounded-text";
import { uncoveredPlaceSchema } from "./coverage";
import { datasetRefSchema } from "./dataset";
import type { PlaceChoice } from "./describe-places";
import { filterSchema, filterText } from "./filter";
import { DEFAULT_WEEKS } from "./flight";
import { foldLabel } from "./fold-label";
import { type Bounds, boundsOfPoints } from "./geo/bounds";
import { periodSchema } from "./period";
import { MAX_SENT, type PlanChanges, planChangesSchema, sentBillboardSchema } from "./plan-revision";
import { leastRuleSchema, spendRuleSchema } from "./plan-rules";
import type { Radii } from "./radius-rule";
import type { Question } from "./search-request";
import { questionSchema, searchRequestSchema, weeksSchema } from "./search-request";
import { billboardSchema, nearestPlaceSchema, otherOffersSchema, rankingSchema, scoreSchema } from "./search-result";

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

const revisionSchema = count("A revision", 2 ** 32 - 1);
const planId = z.uuid("That names no saved plan.");
const savedSourceSchema = z.object({ saved: planId, revision: revisionSchema.optional() });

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
    goal: z.enum(["coverage", "impressions"], "The goal is coverage or impressions.").default("coverage"),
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

const plannedBillboardSchema = z.object({
  ...billboardSchema.shape,
  ...nearestPlaceSchema.shape,
  price: z.number().describe("What the plan pays for it: its media for all of the weeks, and its set-up."),
  mediaPrice: z.number().optional(),
  setupPrice: z.number().optional(),
  cycle: periodSchema.optional().describe("The period that its vendor sells by."),
  otherOffers: otherOffersSchema,
  negotiatedCost: z.number().optional().describe("The four-week price that was given in place of the listed one."),
  score: scoreSchema,
  isPinned: z.boolean(),
  serves: z.int().describe("How many of the places it serves."),
  secures: z.int().optional().describe("How many would be uncovered without it."),
  extra: z.record(z.string(), z.string()).describe("The file's other columns."),
});
export type PlannedBillboard = z.infer<typeof plannedBillboardSchema>;

const ruleValueSchema = z.object({
  rule: z.string().describe("In words."),
  met: z.boolean(),
  value: z.number().describe("`spend` or `percent`, whichever the rule bounds."),
  spend: z.number(),
  percent: z.number(),
});

/** Plans that an earlier release saved lack the optional figures. */
export const planSchema = z.object({
  cost: z.number().describe("Media and set-up together."),
  mediaCost: z.number().optional(),
  setupCost: z.number().optional(),
  cpm: z.number().nullable().optional().describe("Of the whole price, over the billboards that state their reach."),
  leftover: z.number().optional().describe("The money that coverage left, if it is enough for a billboard."),
  priorityPlaces: z.int().optional(),
  priorityCovered: z.int().optional(),
  rules: z.array(ruleValueSchema).optional().describe("One for each spend rule."),
  unconfirmed: z.int().optional().describe("With a start, how many of its billboards state no dates."),
  lookAlikes: z
    .array(z.array(z.string()))
    .optional()
    .describe("Pairs from different vendors with one position and facing, which may be one billboard."),
  changes: planChangesSchema.optional().describe("Against the plan that it revises."),
  impressions: z.number().describe("Over all of its weeks."),
  placesCovered: z.int(),
  ...rankingSchema.pick({ places: true, exact: true, currency: true, synthetic: true, snapshot: true }).shape,
  bound: z
    .number()
    .describe("No plan can pass this many places, or for the goal of impressions this many impressions."),
  gap: z.number().describe("How far short of the bound it may be, as a share."),
  gapIn: z
    .enum(["priority", "coverage", "impressions"])
    .optional()
    .describe("What the gap is of: the first aim that is not proven."),
  method: z.enum(["highs", "heuristic"]),
  curve: z
    .array(z.object({ budget: z.number(), covered: z.int() }))
    .describe("What a quick choice would cover at other budgets."),
  idlePins: z.array(z.string()).describe("Pinned ids that are not matches now, and so are not bought."),
  idleBans: z.array(z.string()).describe("Banned ids that no billboard of the datasets has."),
  idlePrices: z.array(z.string()).describe("Priced ids that no billboard of the datasets has."),
  billboards: z.array(plannedBillboardSchema).describe("Pins first, then those that serve the most places."),
  uncovered: z.array(uncoveredPlaceSchema).describe("In order of id."),
});
export type Plan = z.infer<typeof planSchema>;

export const draftSchema = z.object({
  draft: z.string().max(40).describe("Names this very plan for a day, to save or export it."),
});

export const planSourceSchema = z
  .union([savedSourceSchema, draftSchema], "A plan is named as {draft} or {saved, revision}.")
  .describe("A solved plan as {draft}, or a saved one as {saved, revision}.");
export type PlanSource = z.infer<typeof planSourceSchema>;

/** What a headline says of the question. */
export type PitchQuestion = PlaceChoice & Radii & Pick<PlanRequest, "least" | "leastRules">;

const planFiguresSchema = planSchema
  .omit({ billboards: true, uncovered: true, changes: true })
  .extend({ changeCount: z.int().optional(), billboardCount: z.int(), uncoveredCount: z.int() });
export type PlanFigures = z.infer<typeof planFiguresSchema>;

/** A plan as the screen takes it: its figures, and one page of each list. */
export type PlanPage = PlanFigures &
  Pick<Plan, "billboards" | "uncovered" | "changes"> & {
    asked: PitchQuestion & Pick<PlanRequest, "start" | "weeks" | "budget" | "goal">;
    bounds: Bounds | undefined;
    /** The first of those that are uncovered. */
    uncoveredPriority: Plan["uncovered"];
    /** The label of each clause that `clausePrices` can price. */
    clauses: string[];
  };

export function toFigures({ billboards, uncovered, changes, ...figures }: Plan): PlanFigures {
  return {
    ...figures,
    ...(changes && { changeCount: changes.count }),
    billboardCount: billboards.length,
    uncoveredCount: uncovered.length,
  };
}

const planDatasetSchema = z.object({
  kind: datasetRefSchema.shape.kind,
  id: z.string(),
  name: z.string(),
  deletedAs: z.string().optional().describe("Once it is deleted, the name that it had last."),
});
export type PlanDataset = z.infer<typeof planDatasetSchema>;

export const savedPlanSchema = z.object({
  id: planId,
  name: z.string(),
  revision: z.int(),
  savedAt: z.iso.datetime(),
  request: planRequestSchema.describe("What was asked, with the names that its datasets have today."),
  datasets: z.array(planDatasetSchema).describe("Those that it was made from, with the names that they had then."),
  figures: planFiguresSchema,
});
export type SavedPlan = z.infer<typeof savedPlanSchema>;

/** Whether two questions are about the same places, and so most likely for the same client. */
export function isSamePlaces(a: Question, b: Question): boolean {
  const key = ({ places, brands, category, placeFilters = [], placeArea }: Question): string =>
    JSON.stringify([
      places,
      brands.map(foldLabel).sort(),
      foldLabel(category ?? ""),
      placeFilters.map((filter) => foldLabel(filterText(filter))).sort(),
      placeArea,
    ]);
  return key(a) === key(b);
}

export const planNameSchema = z
  .string()
  .trim()
  .min(1, "A plan needs a name.")
  .max(100, "A plan's name has at most 100 characters.");

export const planIdSchema = z.object({ id: planId });
export const planRefSchema = planIdSchema.extend({ revision: revisionSchema });
export type PlanRef = z.infer<typeof planRefSchema>;

export const savePlanSchema = z.object({
  name: planNameSchema,
  source: planSourceSchema,
  over: planRefSchema.optional().describe("The plan to replace, with its latest revision. A later one is a conflict."),
});
export type SavePlanRequest = z.infer<typeof savePlanSchema>;

export interface PlanChange {
  id: string;
  change: string;
}

export interface PlanComparison {
  shared: number;
  /** How many of the second plan's places the first has too, by position. */
  sharedPlaces: number;
  /** From the first to the second. */
  changes: PlanChanges;
}

/** Stands in for the bound of a plan that is not `exact`, which holds only within its ring. */
export const INEXACT_PLAN =
  "The chosen ring can miss billboards, so a better plan may exist. Return resolution and k to automatic.";

/** A box round a plan's billboards. */
export function planBounds({ billboards }: Plan): Bounds | undefined {
  return billboards.length > 0 ? boundsOfPoints(billboards.slice(0, 20_000)) : undefined;
}
