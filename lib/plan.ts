import { z } from "zod";
import { boundedText } from "./bounded-text";
import { uncoveredPlaceSchema } from "./coverage";
import { datasetRefSchema } from "./dataset";
import type { PlaceChoice } from "./describe-places";
import { filterText } from "./filter";
import { foldLabel } from "./fold-label";
import { type Bounds, boundsOfPoints } from "./geo/bounds";
import type { Radii } from "./radius-rule";
import type { Question } from "./search-request";
import { questionSchema, searchRequestSchema } from "./search-request";
import { billboardSchema, nearestPlaceSchema, rankingSchema, scoreSchema } from "./search-result";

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

export const planRequestSchema = searchRequestSchema
  .omit({ limit: true, offset: true })
  .extend({
    budget: money("budget").describe("In the billboards' currency."),
    weeks: count("The weeks", 156).default(4),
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
      .array(z.object({ id, price: money("price") }))
      .max(3000, "Give at most 3,000 prices.")
      .default([])
      .describe("Negotiated four-week prices."),
  })
  .refine(
    ({ least = 1, most = least }) => least <= most,
    "The least billboards per place cannot be more than the most.",
  );
export type PlanRequest = z.infer<typeof planRequestSchema>;

export const pastedIdsSchema = z.object({ question: questionSchema, text: boundedText("A pasted list", 1_500_000) });

/** The ids that a text names, as the inventory spells them, and the rest of the text. */
export type MatchedIds = Record<"ids" | "unknown", string[]>;

const plannedBillboardSchema = z.object({
  ...billboardSchema.shape,
  ...nearestPlaceSchema.shape,
  price: z.number().describe("What the plan pays for it, for all of its weeks."),
  negotiatedCost: z.number().optional().describe("The four-week price that was given in place of the listed one."),
  score: scoreSchema,
  isPinned: z.boolean(),
  serves: z.int().describe("How many of the places it serves."),
  extra: z.record(z.string(), z.string()).describe("The file's other columns."),
});
export type PlannedBillboard = z.infer<typeof plannedBillboardSchema>;

export const planSchema = z.object({
  cost: z.number(),
  impressions: z.number().describe("Over all of its weeks."),
  placesCovered: z.int(),
  ...rankingSchema.pick({ places: true, exact: true, currency: true, synthetic: true, snapshot: true }).shape,
  bound: z
    .number()
    .describe("No plan can pass this many places, or for the goal of impressions this many impressions."),
  gap: z.number().describe("How far short of the bound it may be, as a share."),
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

const revisionSchema = count("A revision", 2 ** 32 - 1);

const planId = z.uuid("That names no saved plan.");

export const draftSchema = z.object({
  draft: z.string().max(40).describe("Names this very plan for a day, to save or export it."),
});

export const planSourceSchema = z
  .union(
    [z.object({ saved: planId, revision: revisionSchema.optional() }), draftSchema],
    "A plan is named as {draft} or {saved, revision}.",
  )
  .describe("A solved plan as {draft}, or a saved one as {saved, revision}.");
export type PlanSource = z.infer<typeof planSourceSchema>;

/** What a headline says of the question. */
export type PitchQuestion = PlaceChoice & Radii & Pick<PlanRequest, "least">;

const planFiguresSchema = planSchema
  .omit({ billboards: true, uncovered: true })
  .extend({ billboardCount: z.int(), uncoveredCount: z.int() });
export type PlanFigures = z.infer<typeof planFiguresSchema>;

/** A plan as the screen takes it: its figures, and one page of each list. */
export type PlanPage = PlanFigures &
  Pick<Plan, "billboards" | "uncovered"> & { asked: PitchQuestion; bounds: Bounds | undefined };

export function toFigures({ billboards, uncovered, ...figures }: Plan): PlanFigures {
  return { ...figures, billboardCount: billboards.length, uncoveredCount: uncovered.length };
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
  /** The first few ids that only that plan has, and how many there are. */
  only: [{ count: number; ids: string[] }, { count: number; ids: string[] }];
}

/** Stands in for the bound of a plan that is not `exact`, which holds only within its ring. */
export const INEXACT_PLAN =
  "The chosen ring can miss billboards, so a better plan may exist. Return resolution and k to automatic.";

/** A box round a plan's billboards. */
export function planBounds({ billboards }: Plan): Bounds | undefined {
  return billboards.length > 0 ? boundsOfPoints(billboards.slice(0, 20_000)) : undefined;
}
