import { z } from "zod";
import { boundedText } from "./bounded-text";
import { datasetNameSchema } from "./dataset";

/** A brand or a category, with its number of places. */
export const placeGroupSchema = z.object({ field: z.enum(["brand", "category"]), label: z.string(), count: z.int() });
export type PlaceGroup = z.infer<typeof placeGroupSchema>;

export const placeGroupsRequestSchema = z.object({
  places: datasetNameSchema.describe("The name of the dataset of places."),
  text: boundedText("The text to find", 1000).default("").describe("What the label must contain, in any letter case."),
});
export type PlaceGroupsRequest = z.infer<typeof placeGroupsRequestSchema>;
