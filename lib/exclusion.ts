import { z } from "zod";
import { labelSchema } from "./bounded-text";
import { datasetNameSchema } from "./dataset";
import { formatLength, lengthText, likelyUnits, METRES_IN, parseLengthM } from "./units";

const RADIUS = "An exclusion's radius must be from 1 m to 50 miles.";

/** Keeps billboards a distance away from some places. */
export const exclusionSchema = z
  .strictObject({
    places: datasetNameSchema,
    radiusM: z
      .number(RADIUS)
      .min(1, RADIUS)
      .max(50 * METRES_IN.mi, RADIUS),
    brand: labelSchema.optional(),
    category: labelSchema.optional(),
  })
  .refine(({ brand, category }) => !(brand && category), "An exclusion takes a brand or a category, not both.");
export type Exclusion = z.infer<typeof exclusionSchema>;

/** Reads "schools:500ft", or "places:1km:brand=Rival" for one brand or category of a dataset. */
export function parseExclusion(text: string): Exclusion | null {
  const [, places, radius = "", field, label] = /^(.+?):([^:]+?)(?::(brand|category)=(.+))?$/s.exec(text) ?? [];
  const radiusM = parseLengthM(radius);
  return places && radiusM !== undefined ? { places, radiusM, ...(field && { [field]: label }) } : null;
}

export function exclusionText({ places, radiusM, brand, category }: Exclusion): string {
  return `${places}:${lengthText(radiusM)}${brand ? `:brand=${brand}` : category ? `:category=${category}` : ""}`;
}

/** "500 ft from schools". */
export const describeExclusion = ({ places, radiusM, brand, category }: Exclusion): string =>
  `${formatLength(radiusM, likelyUnits(radiusM))} from ${brand ?? category ?? places}`;
