import { z } from "zod";
import { latLonSchema } from "./geo/schemas";
import { type PlannedBillboard, planSourceSchema } from "./plan";
import type { Billboard, NearestPlace, OtherOffer } from "./search-result";
import { type BrokenRule, weighedQuestionSchema } from "./why";

/** A saved plan outlives its datasets, and then there is no question to ask. */
export const siteRequestSchema = z.object({
  question: weighedQuestionSchema.optional(),
  plan: planSourceSchema.optional(),
  at: latLonSchema,
});
export type SiteRequest = z.infer<typeof siteRequestSchema>;

/** A billboard in full. It has a nearest place only if it matches. */
export interface SiteBillboard extends Billboard {
  extra: [header: string, value: string][];
  otherOffers?: OtherOffer[] | undefined;
  nearest: NearestPlace | null;
  rank?: number | undefined;
  broken: BrokenRule[];
  planned?: (Pick<PlannedBillboard, "price"> & { number: number; cpm: number | null }) | undefined;
  /** It is as a plan has it, from rows that have since been replaced or deleted. */
  isFromPlan?: boolean | undefined;
}

/** The billboards on one coordinate: the plan's, the other matches by rank, and then the rest. */
export interface Site {
  count: number;
  billboards: SiteBillboard[];
}
