import { z } from "zod";
import { boundedText } from "./bounded-text";
import { datasetRefSchema } from "./dataset";
import { filtersSchema } from "./filter";
import { latLonSchema } from "./geo/schemas";
import { limitSchema, radiusSchema } from "./search-request";
import { rankingSchema } from "./search-result";

export const nearbyRequestSchema = datasetRefSchema.extend({
  at: latLonSchema,
  radiusM: radiusSchema,
  category: boundedText("A category", 1000)
    .min(1, "A category cannot be blank.")
    .optional()
    .describe("For places, in any letter case."),
  filters: filtersSchema,
  limit: limitSchema,
});
export type NearbyRequest = z.infer<typeof nearbyRequestSchema>;

const nearbyPointSchema = z.object({
  key: z.int(),
  id: z.string(),
  name: z.string(),
  description: z.string().describe("A billboard's format, or a place's brand and category."),
  ...latLonSchema.shape,
  distanceM: z.number(),
});
export type NearbyPoint = z.infer<typeof nearbyPointSchema>;

export const nearbyResultSchema = z.object({
  matched: z.int().describe("How many are in range."),
  synthetic: rankingSchema.shape.synthetic,
  results: z.array(nearbyPointSchema).describe("Nearest first."),
});
export type NearbyResult = z.infer<typeof nearbyResultSchema>;
