import type { LatLon } from "./geo/bounds";
import type { Ring } from "./geo/ring";
import type { ValueRanges, Values } from "./score";

export interface Billboard extends LatLon, Values {
  dataset: string;
  /** Unique within the dataset, since files repeat ids. */
  key: number;
  id: string;
  name: string;
  format: string;
  vendor: string;
  market: string;
}

export interface NearestPlace {
  distanceM: number;
  nearestPlaceId: string;
  /** Its name, or else its brand or category; empty if it has none. */
  nearestPlaceName: string;
  nearestPlaceAt: LatLon;
}

export interface RankedBillboard extends Billboard, NearestPlace {
  rank: number;
  score: number | null;
}

export interface Ranking extends Ring {
  billboards: RankedBillboard[];
  /** How many places were chosen. */
  places: number;
  /** True when the ring provably holds every circle. */
  exact: boolean;
  ranges: ValueRanges;
  /** Empty when the datasets name none. */
  currency: string;
  synthetic: boolean;
  /** Pass it back to ask about the same rows, whatever has been imported since. */
  snapshot: string[];
}

export interface Totals {
  matched: number;
  placesCovered: number;
  /** True matches that a chosen ring lost. Absent for the automatic ring. */
  missed?: number;
  /** Sums and medians are over the matches that state the value, and null if none does. */
  weeklyImpressions: number | null;
  cost: number | null;
  /** Over the matches that state both. */
  cpm: number | null;
  medianReach: number | null;
  medianCost: number | null;
  unknownReach: number;
  unknownCost: number;
}

export type SearchResult = Ranking & Totals;

export const billboardRef = ({ dataset, key }: Pick<Billboard, "dataset" | "key">): string => `${key}@${dataset}`;
