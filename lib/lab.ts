import { isValidCell } from "h3-js";
import { z } from "zod";
import type { Bounds, LatLon } from "./geo/bounds";
import type { Ring } from "./geo/ring";
import { questionSchema } from "./search-request";

export const cellRequestSchema = z.object({
  question: questionSchema,
  cell: z.string().max(20).refine(isValidCell, "That is not an H3 cell's id."),
});

/** What a ring does with a billboard, from the most telling to the least. */
export const FATES = ["missed", "measured", "sure", "wasted"] as const;
export type Fate = (typeof FATES)[number];

/** Outside the ring, steps are counted no farther than this. */
export const MAX_RINGS_AWAY = 60;

export interface InspectedBillboard extends LatLon {
  id: string;
  fate: Fate;
  distanceM: number;
  /** Null past both the ring and `MAX_RINGS_AWAY`. */
  ringsAway: number | null;
}

export interface Inspection {
  at: LatLon;
  radiusM: number;
  ring: Ring;
  /** The probe's cell comes first. */
  cells: { cell: string; k: number }[];
  counts: Record<Fate, number>;
  /** The nearest of each fate, where there are too many to draw. */
  billboards: InspectedBillboard[];
}

export interface CellFacts {
  cell: string;
  resolution: number;
  areaM2: number;
  isPentagon: boolean;
  billboards: number;
  places: number;
}

export interface WorstCases {
  places: (LatLon & { key: number; id: string; name: string; lost: number; inRange: number })[];
  /** Only one place in this many was examined. */
  oneIn: number;
  /** At this resolution, the smallest k with which no place loses a billboard; null if none that fits does. */
  losslessK: number | null;
}

export const GRID_KS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export interface GridSquare extends Ring {
  /** Both are null when nothing matches. */
  recall: number | null;
  candidatesPerMatch: number | null;
  isTooCostly: boolean;
}

export interface RingGrid {
  squares: GridSquare[];
  /** Only one billboard in this many was examined. */
  oneIn: number;
}

export interface IndexRun {
  name: string;
  sortKey: string;
  /** The area that it takes candidates from: boxes, H3 cells, or neither for everything. */
  boxes: Bounds[];
  cells: string[];
  candidates: number;
  missed: number;
  rowsRead: number;
  granulesRead: number;
  ms: number;
}

export interface Funnel {
  stages: { name: string; count: number; ms: number }[];
  sql: string;
  explain: string;
}
