import { z } from "zod";
import type { Bounds, LatLon } from "../geo/bounds";
import {
  type BillboardLayer,
  mapRequestSchema,
  type PlaceLayer,
  type PlanLayer,
  probeRequestSchema,
  type Site,
  tileBlockSchema,
} from "../map-data";
import { planSourceSchema } from "../plan";
import { questionSchema } from "../search-request";
import { screenRead, typed } from "./contract";

export const MAP_CONTRACTS = {
  mapExtent: screenRead("/map/extent", questionSchema, typed<Bounds>()),
  billboardArea: screenRead("/map/billboard-area", questionSchema, typed<LatLon[]>()),
  mapInventory: screenRead("/map/inventory", mapRequestSchema, typed<BillboardLayer>()),
  mapMatches: screenRead("/map/matches", mapRequestSchema, typed<BillboardLayer>()),
  mapPlaces: screenRead("/map/places", mapRequestSchema, typed<PlaceLayer>()),
  mapUncovered: screenRead("/map/uncovered", mapRequestSchema, typed<PlaceLayer>()),
  mapSite: screenRead("/map/site", probeRequestSchema, typed<Site>()),
  mapPlan: screenRead("/map/plan", z.object({ source: planSourceSchema, block: tileBlockSchema }), typed<PlanLayer>()),
};
