import { z } from "zod";
import type { PlanSummary } from "../client-link";
import type { Bounds, LatLon } from "../geo/bounds";
import {
  type BillboardLayer,
  type Mark,
  mapRequestSchema,
  matchesRequestSchema,
  type PlaceLayer,
  type PlanLayer,
  tileBlockSchema,
} from "../map-data";
import { planSourceSchema } from "../plan";
import { questionSchema } from "../search-request";
import { type Site, siteRequestSchema } from "../site";
import { screenRead, typed } from "./contract";

const planBlockSchema = z.object({ source: planSourceSchema, block: tileBlockSchema });

export const MAP_CONTRACTS = {
  mapExtent: screenRead("/map/extent", questionSchema, typed<Bounds>()),
  mapPlaceExtent: screenRead(
    "/map/place-extent",
    questionSchema.extend({ isWhole: z.boolean().optional() }),
    typed<{ bounds: Bounds | undefined }>(),
  ),
  billboardArea: screenRead("/map/billboard-area", questionSchema, typed<LatLon[]>()),
  mapInventory: screenRead("/map/inventory", mapRequestSchema, typed<BillboardLayer>()),
  mapMatches: screenRead("/map/matches", matchesRequestSchema, typed<BillboardLayer>()),
  mapPlaces: screenRead("/map/places", mapRequestSchema, typed<PlaceLayer>()),
  mapUncovered: screenRead("/map/uncovered", mapRequestSchema, typed<PlaceLayer>()),
  mapSite: screenRead("/map/site", siteRequestSchema, typed<Site>()),
  mapPlan: screenRead("/map/plan", planBlockSchema, typed<PlanLayer>()),
  /** For Present, which is sent no rate. */
  planSummary: screenRead(
    "/map/plan-summary",
    z.object({ source: planSourceSchema, units: z.enum(["km", "mi"]) }),
    typed<PlanSummary>(),
  ),
  /** Apart from `mapPlan`, which Present reads, since these hold rates and vendors. */
  mapPlanMarks: screenRead("/map/plan-marks", planBlockSchema, typed<{ marks: Mark[] | null }>()),
};
