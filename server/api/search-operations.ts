import { z } from "zod";
import { coverageRequestSchema, coverageSchema } from "@/lib/coverage";
import { DEMO_BRAND, DEMO_NAME } from "@/lib/dataset";
import { coverageLink, planLink, searchLink } from "@/lib/map-link";
import { nearbyRequestSchema, nearbyResultSchema } from "@/lib/nearby";
import { placeGroupSchema, placeGroupsRequestSchema } from "@/lib/place-group";
import { planRequestSchema, planSchema } from "@/lib/plan";
import { searchRequestSchema } from "@/lib/search-request";
import { rankingSchema, totalsSchema } from "@/lib/search-result";
import { coverage } from "../coverage/coverage";
import { nearby } from "../nearby/nearby";
import { makePlan } from "../plan/make-plan";
import { suggestPlaceGroups } from "../search/place-groups";
import { search } from "../search/search";
import { operation } from "./operation";

const mapUrl = z.url().describe("Opens the same question on the map.");
const NEAR_THE_DEMO_BRAND = { billboards: [DEMO_NAME], places: DEMO_NAME, brands: [DEMO_BRAND], radiusM: 1000 };

export const SEARCH_OPERATIONS = {
  search: operation({
    method: "POST",
    path: "/search",
    summary: "Rank billboards",
    description:
      "The best billboards within a radius of some places, such as a brand's shops, with totals over all that match. Equal weights rank by reach for the money.",
    takes: "json",
    input: searchRequestSchema,
    output: z.object({ mapUrl, ...totalsSchema.shape, ...rankingSchema.shape }),
    example: { ...NEAR_THE_DEMO_BRAND, limit: 10 },
    run: async (request, { origin, signal }) => ({
      mapUrl: origin + searchLink(request),
      ...(await search(request, signal)),
    }),
  }),
  nearby: operation({
    method: "POST",
    path: "/nearby",
    summary: "List what is near a point",
    description: "The places or billboards of one dataset within a radius of a latitude and longitude, nearest first.",
    takes: "json",
    input: nearbyRequestSchema,
    output: nearbyResultSchema,
    example: { kind: "places", name: DEMO_NAME, at: { lat: 40.713, lon: -73.995 }, radiusM: 300, limit: 10 },
    run: (request, { signal }) => nearby(request, signal),
  }),
  coverage: operation({
    method: "POST",
    path: "/coverage",
    summary: "Measure coverage",
    description:
      "How many of the places have a billboard in range: in all, by market, by vendor and at other radii. It lists the uncovered places, each with its cause.",
    takes: "json",
    input: coverageRequestSchema,
    output: z.object({ mapUrl, ...coverageSchema.shape }),
    example: { ...NEAR_THE_DEMO_BRAND, limit: 10 },
    run: async (request, { origin, signal }) => ({
      mapUrl: origin + coverageLink(request),
      ...(await coverage(request, signal)),
    }),
  }),
  plan: operation({
    method: "POST",
    path: "/plan",
    summary: "Spend a budget",
    description:
      "The billboards that cover the most places, or bring the most impressions, within a budget. It saves and books nothing.",
    takes: "json",
    input: planRequestSchema,
    output: z.object({ mapUrl, ...planSchema.shape }),
    example: { ...NEAR_THE_DEMO_BRAND, brands: ["Fernwick Outfitters"], budget: 5000 },
    run: async (request, { origin, signal }) => ({
      mapUrl: origin + planLink(request),
      ...(await makePlan(request, signal)),
    }),
  }),
  brands: operation({
    method: "GET",
    path: "/brands",
    summary: "Find brands and categories",
    description:
      "Up to eight brands and eight categories of a dataset of places that contain some text, each with its number of places.",
    takes: "query",
    input: placeGroupsRequestSchema,
    output: z.object({ groups: z.array(placeGroupSchema) }),
    example: { places: DEMO_NAME, text: "star" },
    run: async (request, { signal }) => ({ groups: await suggestPlaceGroups(request, signal) }),
  }),
};
