import { z } from "zod";
import type { LatLon } from "./geo/bounds";
import { boundsSchema, latLonSchema } from "./geo/schemas";
import { MAX_RADIUS_M, type Question, questionSchema } from "./search-request";
import type { RankedBillboard } from "./search-result";

/** The block of map tiles that covers the screen. */
export const tileBlockSchema = z.object({ bounds: boundsSchema, zoom: z.int().min(0).max(22) });
export type TileBlock = z.infer<typeof tileBlockSchema>;

export const mapRequestSchema = z.object({ question: questionSchema, block: tileBlockSchema });
type MapRequest = z.infer<typeof mapRequestSchema>;

export const MATCH_TEXTS = ["vendor", "format", "facing"] as const;
export type MatchText = (typeof MATCH_TEXTS)[number];

const matchColumnSchema = z.enum(["reach", "cost", "share", ...MATCH_TEXTS]);
export type MatchColumn = z.infer<typeof matchColumnSchema>;
export const VALUE_COLUMNS: MatchColumn[] = ["reach", "cost"];

export const matchesRequestSchema = mapRequestSchema.extend({
  /** What is sent of each point besides its position. A map for a client asks for none. */
  columns: z.array(matchColumnSchema).max(matchColumnSchema.options.length).default(VALUE_COLUMNS),
});

/** Only what chooses the places and their radii. */
export function toPlacesQuestion(question: Question, radiusM: number): Question {
  const { billboards, places, snapshot, brands, category, placeFilters, placeArea, radiusRules, radiusColumn } =
    question;
  const circles = { brands, category, placeFilters, placeArea, radiusRules, radiusColumn };
  return { billboards, places, snapshot, filters: [], exclusions: [], ...circles, radiusM };
}

/** Each layer's request holds only what its answer depends on, so that no slider reloads what it cannot affect. */
export function mapRequests(
  question: Question,
  block: TileBlock,
): Record<"matches" | "places" | "inventory", MapRequest> {
  const { billboards, places, snapshot, radiusM } = question;
  const bare = { billboards, places, snapshot, filters: [], exclusions: [] };
  // Places are loaded as far out as their circles reach, in steps of four times.
  const reachM = Math.min(MAX_RADIUS_M, 250 * 4 ** Math.max(0, Math.ceil(Math.log2(radiusM / 250) / 2)));
  return {
    matches: { question, block },
    places: { question: toPlacesQuestion(question, reachM), block },
    inventory: { question: { ...bare, brands: [], radiusM: MAX_RADIUS_M }, block },
  };
}

export const probeRequestSchema = z.object({ question: questionSchema, at: latLonSchema });

export interface CellCounts {
  form: "cells";
  resolution: number;
  cells: string[];
  counts: number[];
}

/** Each text once, and for each row its index among them. */
export interface CodedTexts {
  labels: string[];
  codes: number[];
}

/** In order of position, and column by column, which is half the size of rows. */
export interface BillboardPoints {
  form: "points";
  lats: number[];
  lons: number[];
  /** These two are empty, and the rest absent, unless they were asked for. */
  reaches: (number | null)[];
  costs: (number | null)[];
  /** The least of distance ÷ radius. */
  shares?: number[];
  texts?: Partial<Record<MatchText, CodedTexts>>;
}

export type BillboardLayer = CellCounts | BillboardPoints;

export interface MapPlace extends LatLon {
  key: number;
  id: string;
  name: string;
  /** Only where a rule or a column gives it one of its own. */
  radiusM?: number | undefined;
}

export interface PlaceCluster extends LatLon {
  count: number;
}

export type PlaceLayer = { form: "points"; places: MapPlace[] } | { form: "clusters"; clusters: PlaceCluster[] };

/** `places` are all of those that it was solved for, whatever has been imported since. */
export type PlanLayer = Record<"billboards" | "uncovered", LatLon[]> & { places: PlaceLayer };

/** A billboard that carries a number: its rank or, in a plan, its row. A plan's `cpm` is of its whole price. */
export type Mark = Omit<RankedBillboard, "market" | "otherOffers"> & {
  cpm: number | null;
  /** In a plan, for the whole flight. */
  price?: number;
  impressions?: number | null;
};

/** With more of a plan's billboards than this in a block, the map draws their positions alone. */
export const MAX_MARKS = 5000;

export const listPoints = (data: PlaceLayer): (LatLon & { count?: number })[] =>
  data.form === "points" ? data.places : data.clusters;
