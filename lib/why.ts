// Why a billboard ranks where it does, is left out, or is or is not in a plan.

import { z } from "zod";
import type { Exclusion } from "./exclusion";
import type { Filter } from "./filter";
import type { Flight } from "./flight";
import type { Ring } from "./geo/ring";
import { gridViewSchema } from "./grid";
import { planSourceSchema } from "./plan";
import { searchRequestSchema } from "./search-request";
import { type Billboard, billboardSchema } from "./search-result";

export const LEFT_OUT_LISTED = 8;

export const billboardKeySchema = billboardSchema.pick({ dataset: true }).extend({ key: z.uint32() });
export type BillboardKey = z.infer<typeof billboardKeySchema>;

export const weighedQuestionSchema = searchRequestSchema.omit({ limit: true, offset: true });
export type WeighedQuestion = z.infer<typeof weighedQuestionSchema>;

export const leftOutRequestSchema = gridViewSchema.pick({ source: true, find: true });
export const rankRequestSchema = z.object({ search: weighedQuestionSchema, billboard: billboardKeySchema });
export const choiceRequestSchema = z.object({
  plan: planSourceSchema,
  /** After an import its key may be another billboard's in the plan, which the id shows. */
  billboard: billboardKeySchema.extend({ id: z.string().optional() }),
});

export interface PlaceGap {
  name: string;
  id: string;
  distanceM: number;
  radiusM: number;
}

/** A rule of the search that a billboard does not meet. */
export type BrokenRule =
  /** `nearest` is absent if no place is within 50 miles. */
  | { kind: "range"; nearest?: PlaceGap | undefined }
  | { kind: "filter"; filters: Filter[]; cell: string }
  | { kind: "area" }
  | { kind: "exclusion"; exclusion: Exclusion; nearest: PlaceGap }
  | { kind: "dates"; availability: string; flight: Flight }
  | { kind: "ring"; ring: Ring; nearest: PlaceGap };

/** How a match compares with the others that state the value. */
export type Standing = Record<"below" | "above" | "others", number>;

export interface RankReason {
  rank: number;
  matched: number;
  reach: Standing;
  cost: Standing;
}

/** One of a plan's billboards. */
export interface Numbered extends BillboardKey {
  number: number;
  id: string;
  price: number;
}

/** The first few of some places by name, and how many there are. */
export interface PlaceNames {
  count: number;
  names: string[];
}

/** Why a plan cannot take a swap. */
export type Obstacle =
  | { kind: "budget"; over: number }
  | { kind: "rule"; rule: string }
  | { kind: "most"; most: number; place: string }
  | { kind: "max-new"; maxNew: number };

export interface SwapEffect {
  costChange: number;
  lost: PlaceNames;
  gained: PlaceNames;
  obstacles: Obstacle[];
}

export type ChoiceReason =
  | {
      kind: "bought";
      number: number;
      isPinned: boolean;
      isChosen: boolean;
      serves: number;
      /** The places that would be uncovered without it. */
      secures: PlaceNames;
    }
  /** The plan's data has changed since, so nothing can be said. */
  | { kind: "outdated" }
  | { kind: "unmatched"; isBanned: boolean }
  | { kind: "barred"; isBanned: boolean; isUnpriced: boolean; rival: Numbered | undefined }
  | {
      kind: "passed-over";
      price: number;
      serves: PlaceNames;
      /** Where all of its places are covered, the first few billboards that do it. */
      coveredBy: Numbered[];
      /** The cheapest of the plan's that is in range of all of its places. */
      standIn: Numbered | undefined;
      /** What adding it would do, and what stands in the way. */
      gained: PlaceNames;
      obstacles: Obstacle[];
      /** The best swap that is allowed and uncovers nothing. */
      swap: (SwapEffect & { drop: Numbered }) | undefined;
    };

export interface LeftOut {
  count: number;
  /** Exact ids first. `choice` is given for a plan. */
  billboards: (Billboard & { broken: BrokenRule[]; choice?: ChoiceReason | undefined })[];
}
