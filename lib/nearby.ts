import { z } from "zod";
import { datasetRefSchema } from "./dataset";
import { filtersSchema } from "./filter";
import type { LatLon } from "./geo/bounds";
import { latLonSchema } from "./geo/schemas";
import { limitSchema, radiusSchema } from "./search-request";

export const nearbyRequestSchema = datasetRefSchema.extend({
  at: latLonSchema,
  radiusM: radiusSchema,
  /** For places, in any letter case. */
  category: z.string().trim().min(1, "A category cannot be blank.").max(1000).optional(),
  filters: filtersSchema,
  limit: limitSchema,
});
export type NearbyRequest = z.infer<typeof nearbyRequestSchema>;

export interface NearbyPoint extends LatLon {
  key: number;
  id: string;
  name: string;
  /** A billboard's format, or a place's brand and category. */
  description: string;
  distanceM: number;
}

export interface NearbyResult {
  matched: number;
  results: NearbyPoint[];
  synthetic: boolean;
}
