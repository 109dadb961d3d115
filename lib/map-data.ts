import { z } from "zod";
import type { LatLon } from "./geo/bounds";
import { questionSchema } from "./search-request";
import type { Billboard, NearestPlace } from "./search-result";

const lat = z.number("A latitude is a number from -90 to 90.").min(-90).max(90);
const lon = z.number("A longitude is a number from -180 to 180.").min(-180).max(180);

export const latLonSchema = z.object({ lat, lon });
export const boundsSchema = z.object({ west: lon, south: lat, east: lon, north: lat });

/** The block of map tiles that covers the screen. */
export const tileBlockSchema = z.object({ bounds: boundsSchema, zoom: z.int().min(0).max(22) });
export type TileBlock = z.infer<typeof tileBlockSchema>;

export const mapRequestSchema = z.object({ question: questionSchema, block: tileBlockSchema });
export type MapRequest = z.infer<typeof mapRequestSchema>;

export const siteRequestSchema = z.object({ question: questionSchema, at: latLonSchema });
export type SiteRequest = z.infer<typeof siteRequestSchema>;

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
}

export interface PlaceCluster extends LatLon {
  count: number;
}

export type PlaceLayer = { form: "points"; places: MapPlace[] } | { form: "clusters"; clusters: PlaceCluster[] };

/** A billboard in full. It has a nearest place only if it matches. */
export interface SiteBillboard extends Billboard {
  extra: [header: string, value: string][];
  nearest: NearestPlace | null;
}

/** The billboards on one coordinate. */
export interface Site {
  count: number;
  billboards: SiteBillboard[];
}
