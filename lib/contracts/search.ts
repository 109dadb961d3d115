import { z } from "zod";
import {
  type Breakdown,
  type CoveragePoint,
  coverageRequestSchema,
  coverageSchema,
  type ExcludedBillboard,
  type Paged,
  pagedQuestionSchema,
  type UncoveredPlace,
} from "../coverage";
import { DEMO_BRAND, DEMO_NAME, datasetNameSchema } from "../dataset";
import { type ValueCount, valuesRequestSchema } from "../filter";
import { nearbyRequestSchema, nearbyResultSchema } from "../nearby";
import { placeGroupSchema, placeGroupsRequestSchema } from "../place-group";
import { questionSchema, searchRequestSchema } from "../search-request";
import { rankingSchema, totalsSchema } from "../search-result";
import { type Contract, screenRead, typed } from "./contract";

export const mapUrl = z.url().describe("Opens the same question on the map.");
export const NEAR_THE_DEMO_BRAND = { billboards: [DEMO_NAME], places: DEMO_NAME, brands: [DEMO_BRAND], radiusM: 1000 };

export const SEARCH_CONTRACTS = {
  search: {
    permission: "read",
    route: { method: "POST", path: "/v1/search", takes: "json" },
    input: searchRequestSchema,
    output: z.object({ mapUrl, ...totalsSchema.shape, ...rankingSchema.shape }),
    docs: {
      summary: "Rank billboards",
      description:
        "The best billboards within a radius of some places, such as a brand's shops, with totals over all that match. Equal weights rank by reach for the money. Places can be narrowed by any column or by an area, and can each have a radius of their own.",
      example: { ...NEAR_THE_DEMO_BRAND, limit: 10 },
    },
  },
  nearby: {
    permission: "read",
    route: { method: "POST", path: "/v1/nearby", takes: "json" },
    input: nearbyRequestSchema,
    output: nearbyResultSchema,
    docs: {
      summary: "List what is near a point",
      description:
        "The places or billboards of one dataset within a radius of a latitude and longitude, nearest first.",
      example: { kind: "places", name: DEMO_NAME, at: { lat: 40.713, lon: -73.995 }, radiusM: 300, limit: 10 },
    },
  },
  coverage: {
    permission: "read",
    route: { method: "POST", path: "/v1/coverage", takes: "json" },
    input: coverageRequestSchema,
    output: z.object({ mapUrl, ...coverageSchema.shape }),
    docs: {
      summary: "Measure coverage",
      description:
        "How many of the places have a billboard in range: in all, by market, by vendor and at other radii. It lists the uncovered places, each with its cause.",
      example: { ...NEAR_THE_DEMO_BRAND, limit: 10 },
    },
  },
  brands: {
    permission: "read",
    route: { method: "GET", path: "/v1/brands", takes: "query" },
    input: placeGroupsRequestSchema,
    output: z.object({ groups: z.array(placeGroupSchema) }),
    docs: {
      summary: "Find brands and categories",
      description:
        "Up to eight brands and eight categories of a dataset of places that contain some text, each with its number of places.",
      example: { places: DEMO_NAME, text: "star" },
    },
  },
  rank: { permission: "read", input: searchRequestSchema, output: rankingSchema },
  totals: screenRead("/totals", questionSchema, totalsSchema),
  matchValues: screenRead("/values", valuesRequestSchema.extend({ of: questionSchema }), typed<ValueCount[]>()),
  placeValues: screenRead("/places/values", valuesRequestSchema.extend({ of: questionSchema }), typed<ValueCount[]>()),
  datasetFormats: screenRead("/datasets/formats", z.object({ billboards: datasetNameSchema }), typed<ValueCount[]>()),
  nearbyValues: screenRead(
    "/nearby/values",
    valuesRequestSchema.extend({ of: nearbyRequestSchema }),
    typed<ValueCount[]>(),
  ),
  coverageCurve: screenRead("/coverage/curve", questionSchema, typed<CoveragePoint[]>()),
  coverageBreakdown: screenRead("/coverage/breakdown", questionSchema, typed<Breakdown>()),
  uncoveredPlaces: screenRead("/coverage/uncovered", pagedQuestionSchema, typed<Paged<UncoveredPlace>>()),
  excludedBillboards: screenRead("/coverage/excluded", pagedQuestionSchema, typed<Paged<ExcludedBillboard>>()),
} satisfies Record<string, Contract>;
