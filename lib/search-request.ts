import { z } from "zod";
import { datasetNameSchema } from "./dataset";
import { exclusionSchema } from "./exclusion";
import { filtersSchema } from "./filter";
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
const LIMIT = `The limit must be a whole number from 0 to ${MAX_LIMIT.toLocaleString("en-US")}.`;

function weight(name: string): z.ZodDefault<z.ZodNumber> {
  const message = `The ${name} weight must be from 0 to 1.`;
  return z.number(message).min(0, message).max(1, message).default(0.5);
}

const label = z.string().trim().min(1, "A brand or category cannot be blank.").max(1000);

export const radiusSchema = z.number(RADIUS).min(MIN_RADIUS_M, RADIUS).max(MAX_RADIUS_M, RADIUS);
export const limitSchema = z.int(LIMIT).min(0, LIMIT).max(MAX_LIMIT, LIMIT).default(PAGE_SIZE);

const ringSchema = z.object({
  resolution: z.int(RESOLUTION).min(MIN_RESOLUTION, RESOLUTION).max(MAX_RESOLUTION, RESOLUTION),
  k: z.int(K).min(0, K),
});

/** Everything that decides which billboards match. */
export const questionSchema = z.object({
  billboards: z
    .array(datasetNameSchema)
    .min(1, "Choose a dataset of billboards.")
    .max(50, "Search at most 50 datasets at once."),
  places: datasetNameSchema,
  brands: z.array(label).max(200, "Choose at most 200 brands.").default([]),
  category: label.optional(),
  radiusM: radiusSchema,
  filters: filtersSchema,
  /** The corners of the only area in which billboards count. */
  area: z
    .array(latLonSchema)
    .min(3, "An area needs three corners.")
    .max(200, "An area has at most 200 corners.")
    .optional(),
  exclusions: z.array(exclusionSchema).max(10, "Use at most 10 exclusions.").default([]),
  /** Absent for the automatic ring, which never misses. */
  ring: ringSchema.optional(),
  /** The versions that an earlier answer named. Absent for the current ones. */
  snapshot: z.array(z.string().max(40)).max(100).optional(),
});

export const searchRequestSchema = questionSchema.extend({
  reachWeight: weight("reach"),
  costWeight: weight("cost"),
  limit: limitSchema,
  offset: z
    .int()
    .min(0)
    .max(2 ** 32)
    .default(0),
});

export type Question = z.infer<typeof questionSchema>;
export type SearchRequest = z.infer<typeof searchRequestSchema>;
