import { z } from "zod";
import type { LatLon } from "./geo/bounds";
import { boundsSchema, latLonSchema } from "./geo/schemas";
import { MAX_RADIUS_M, type Question, questionSchema } from "./search-request";
import type { Billboard, NearestPlace, OtherOffer } from "./search-result";

/** The block of map tiles that covers the screen. */
export const tileBlockSchema = z.object({ bounds: boundsSchema, zoom: z.int().min(0).max(22) });
export type TileBlock = z.infer<typeof tileBlockSchema>;

export const mapRequestSchema = z.object({ question: questionSchema, block: tileBlockSchema });
type MapRequest = z.infer<typeof mapRequestSchema>;

/** Each layer's request holds only what its answer depends on, so that no slider reloads what it cannot affect. */
export function mapRequests(
  question: Question,
  block: TileBlock,
): Record<"matches" | "places" | "inventory", MapRequest> {
  const { billboards, places, snapshot, brands, category, radiusM } = question;
  const { placeFilters, placeArea, radiusRules, radiusColumn } = question;
  const circles = { brands, category, placeFilters, placeArea, radiusRules, radiusColumn };
  const bare = { billboards, places, snapshot, filters: [], exclusions: [] };
  // Places are loaded as far out as their circles reach, in steps of four times.
  const reachM = Math.min(MAX_RADIUS_M, 250 * 4 ** Math.max(0, Math.ceil(Math.log2(radiusM / 250) / 2)));
  return {
    matches: { question, block },
    places: { question: { ...bare, ...circles, radiusM: reachM }, block },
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

/** In order of position, and column by column, which is half the size of rows. */
export interface BillboardPoints {
  form: "points";
  lats: number[];
  lons: number[];
  reaches: (number | null)[];
  costs: (number | null)[];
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

/** A billboard in full. It has a nearest place only if it matches. */
export interface SiteBillboard extends Billboard {
  extra: [header: string, value: string][];
  otherOffers?: OtherOffer[];
  nearest: NearestPlace | null;
  /** The place that excludes it, if one does. */
  excludedBy: NearestPlace | null;
}

/** The billboards on one coordinate. */
export interface Site {
  count: number;
  billboards: SiteBillboard[];
}

/** `places` are all of those that it was solved for, whatever has been imported since. */
export type PlanLayer = Record<"billboards" | "uncovered", LatLon[]> & { places: PlaceLayer };

export const listPoints = (data: PlaceLayer): (LatLon & { count?: number })[] =>
  data.form === "points" ? data.places : data.clusters;
