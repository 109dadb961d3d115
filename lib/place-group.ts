import { z } from "zod";
import { datasetNameSchema } from "./dataset";

/** A brand or a category, with its number of places. */
export interface PlaceGroup {
  field: "brand" | "category";
  label: string;
  count: number;
}

export const placeGroupsRequestSchema = z.object({ places: datasetNameSchema, text: z.string().max(1000) });
export type PlaceGroupsRequest = z.infer<typeof placeGroupsRequestSchema>;
