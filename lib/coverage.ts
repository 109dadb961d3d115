import { z } from "zod";
import type { LatLon } from "./geo/bounds";
import { questionSchema } from "./search-request";
import type { Billboard, NearestPlace } from "./search-result";

export const CAUSES = {
  "no-inventory": "No billboard in range",
  "too-few": "Too few billboards in range",
  filtered: "Filtered out or banned",
  excluded: "Screened out",
  unpriced: "No price known",
  budget: "Beyond the budget",
};
export type Cause = keyof typeof CAUSES;

export interface UncoveredPlace extends LatLon {
  key: number;
  id: string;
  name: string;
  cause: Cause;
  /** The distance to its nearest eligible billboard; null past 50 miles, and absent where one billboard more is no cure. */
  coverRadiusM?: number | null | undefined;
}

export interface CoveragePoint {
  radiusM: number;
  covered: number;
}

export interface BreakdownRow {
  label: string;
  covered: number;
  /** For a market of places, how many it has. */
  places?: number;
  /** For a vendor or a market of billboards, its matches. */
  matched?: number;
}

export type Breakdown = Record<"markets" | "vendors", BreakdownRow[]>;

/** A billboard that would match but for an exclusion. Its nearest place is the one that removed it. */
export type ExcludedBillboard = Billboard & NearestPlace;

export interface Paged<Row> {
  total: number;
  rows: Row[];
}

export const pagedQuestionSchema = z.object({ question: questionSchema, offset: z.int().min(0).default(0) });
