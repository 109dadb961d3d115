// Each place with its billboards, and what could take their place in a plan.

import { z } from "zod";
import type { UncoveredPlace } from "./coverage";
import { gridViewSchema } from "./grid";
import type { MapPlace } from "./map-data";
import { planSourceSchema } from "./plan";
import type { Lock } from "./plan-lock";
import { offsetSchema } from "./search-request";
import type { Billboard } from "./search-result";
import { billboardKeySchema, type Numbered, type SwapEffect } from "./why";

export const PLACES_PAGE = 50;
/** How many of a place's billboards are listed on a page, and when it is asked for alone. */
export const FEW_BILLBOARDS = 3;
export const MANY_BILLBOARDS = { search: 10, plan: 100 };

export const placeRowsRequestSchema = gridViewSchema.pick({ source: true, find: true }).extend({
  offset: offsetSchema,
  onlyUncovered: z.boolean().default(false),
  /** The key of the only place to give, with more of its billboards. */
  place: z.uint32().optional(),
});
export type PlaceRowsRequest = z.infer<typeof placeRowsRequestSchema>;

export interface NearBillboard
  extends Pick<
    Billboard,
    "dataset" | "key" | "id" | "name" | "lat" | "lon" | "reach" | "format" | "vendor" | "facing"
  > {
  /** Its rank, or its number in the plan. Absent for an alternative. */
  number?: number | undefined;
  /** In a plan, for the flight and with set-up. Otherwise for four weeks. */
  price: number | null;
  cpm: number | null;
  /** To the place under which it is listed. */
  distanceM: number;
}

export interface PlaceRow extends MapPlace, Partial<Pick<UncoveredPlace, "cause" | "coverRadiusM" | "isPriority">> {
  /** How many matches, or billboards of the plan, are in its range. */
  count: number;
  /** The best matches, or the plan's nearest. */
  billboards: NearBillboard[];
}

export interface PlaceRows {
  total: number;
  offset: number;
  rows: PlaceRow[];
}

export const alternativesRequestSchema = z.object({
  plan: planSourceSchema,
  place: z.uint32(),
  /** The billboard to give up. Absent to add one. */
  drop: billboardKeySchema.optional(),
});
export type AlternativesRequest = z.infer<typeof alternativesRequestSchema>;

export const swapRequestSchema = alternativesRequestSchema.omit({ place: true }).extend({ add: billboardKeySchema });
export type SwapRequest = z.infer<typeof swapRequestSchema>;

/** What the plan's request takes, to have that one change. `pins` is given if the one dropped was pinned. */
export interface Swapped {
  lock: Lock;
  pins: string[] | undefined;
}

export interface Alternatives {
  drop: Numbered | undefined;
  /** How many could be bought. */
  count: number;
  /** Those that the plan can take come first, and among them those that cover the most. */
  rows: (NearBillboard & SwapEffect)[];
}

export const OUTDATED_PLAN =
  "The data or a vendor's terms have changed since this plan was made. Solve it again first.";
