import { z } from "zod";
import { isDay } from "./availability";
import { boundedText, labelSchema } from "./bounded-text";
import { datasetNameSchema } from "./dataset";
import { exclusionSchema } from "./exclusion";
import { filterSchema, filtersSchema } from "./filter";
import { MAX_RESOLUTION, MIN_RESOLUTION } from "./geo/ring";
import { latLonSchema } from "./geo/schemas";
import { METRES_IN } from "./units";

export const MIN_RADIUS_M = 50;
export const MAX_RADIUS_M = 50 * METRES_IN.mi;
const MAX_LIMIT = 100_000;
export const PAGE_SIZE = 100;

const RADIUS = "The radius must be from 50 m to 50 miles.";
const RESOLUTION = `The resolution must be a whole number from ${MIN_RESOLUTION} to ${MAX_RESOLUTION}.`;
const K = "k must be a whole number from 0 up.";
const START = "The start must be a date, written as 2027-03-01.";
const WEEKS = "The weeks must be a whole number from 1 to 156.";
const OFFSET = "The offset must be a whole number from 0 to 4,294,967,296.";
const LIMIT = `The limit must be a whole number from 0 to ${MAX_LIMIT.toLocaleString("en-US")}.`;

function weight(name: string): z.ZodNumber {
  const message = `The ${name} weight must be from 0 to 1.`;
  return z.number(message).min(0, message).max(1, message);
}

export const radiusSchema = z
  .number(RADIUS)
  .min(MIN_RADIUS_M, RADIUS)
  .max(MAX_RADIUS_M, RADIUS)
  .describe("In metres, from 50 m to 50 miles.");
export const limitSchema = z
  .int(LIMIT)
  .min(0, LIMIT)
  .max(MAX_LIMIT, LIMIT)
  .default(PAGE_SIZE)
  .describe("How many rows to list. It changes no count.");

export const offsetSchema = z
  .int(OFFSET)
  .min(0, OFFSET)
  .max(2 ** 32, OFFSET)
  .default(0)
  .describe("How many rows to skip.");

export const weeksSchema = z.int(WEEKS).min(1, WEEKS).max(156, WEEKS);

const ringSchema = z.object({
  resolution: z.int(RESOLUTION).min(MIN_RESOLUTION, RESOLUTION).max(MAX_RESOLUTION, RESOLUTION),
  k: z.int(K).min(0, K),
});

const areaSchema = z
  .array(latLonSchema)
  .min(3, "An area needs three corners.")
  .max(200, "An area has at most 200 corners.");

const radiusRuleSchema = filterSchema.extend({ radiusM: radiusSchema });
export type RadiusRule = z.infer<typeof radiusRuleSchema>;

export const MAX_DATASETS = 50;

/** Everything that decides which billboards match. */
export const questionSchema = z.object({
  billboards: z
    .array(datasetNameSchema)
    .min(1, "Choose a dataset of billboards.")
    .max(MAX_DATASETS, `Search at most ${MAX_DATASETS} datasets at once.`)
    .describe("The names of the datasets of billboards."),
  places: datasetNameSchema.describe("The name of the dataset of places."),
  brands: z
    .array(labelSchema)
    .max(200, "Choose at most 200 brands.")
    .default([])
    .describe("Only places of these brands, in any letter case."),
  category: labelSchema.optional().describe("Only places of this category."),
  placeFilters: filtersSchema.unwrap().optional().describe("Like `filters`, for the places."),
  placeArea: areaSchema.optional().describe("The corners of the only area in which places count."),
  radiusM: radiusSchema,
  radiusRules: z
    .array(radiusRuleSchema)
    .max(50, "Use at most 50 radius rules.")
    .optional()
    .describe("A place takes the radius of the first rule that it meets, and otherwise `radiusM`."),
  radiusColumn: boundedText("The radius column", 300)
    .min(1, "The radius column needs a name.")
    .optional()
    .describe("A column of the places that holds their radii. A filled cell comes before every rule."),
  filters: filtersSchema,
  area: areaSchema.optional().describe("The corners of the only area in which billboards count."),
  exclusions: z
    .array(exclusionSchema)
    .max(10, "Use at most 10 exclusions.")
    .default([])
    .describe("Leaves out billboards near these places."),
  start: z
    .string(START)
    .refine((day) => isDay(day) && day >= "1970" && day < "2200", START)
    .optional()
    .describe("The flight's first day. Only billboards that are free throughout, or state no dates, take part."),
  weeks: weeksSchema.optional().describe("The flight's length. Absent is 4."),
  ring: ringSchema.optional().describe("Absent for the automatic ring, which never misses."),
  snapshot: z
    .array(z.string().regex(/^\d{1,20}\.\d{1,9}$/, "A snapshot must be as an answer gave it."))
    .max(100, "A snapshot must be as an answer gave it.")
    .optional()
    .describe("The versions that an earlier answer named. Absent for the current ones."),
});

export const searchRequestSchema = questionSchema.extend({
  reachWeight: weight("reach").default(0.5).describe("How much reach counts in the score."),
  costWeight: weight("cost").default(0.5).describe("How much cost counts in the score."),
  closenessWeight: weight("closeness").optional().describe("How much closeness counts in the score. Absent is 0."),
  limit: limitSchema,
  offset: offsetSchema,
});

export type Question = z.infer<typeof questionSchema>;
export type SearchRequest = z.infer<typeof searchRequestSchema>;
