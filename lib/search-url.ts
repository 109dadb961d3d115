import {
  createLoader,
  createParser,
  createSerializer,
  type inferParserType,
  type Nullable,
  parseAsFloat,
  parseAsInteger,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { z } from "zod";
import { type Exclusion, exclusionText, parseExclusion } from "./exclusion";
import { type Filter, filterText, parseFilter } from "./filter";
import type { LatLon } from "./geo/bounds";
import { latLonSchema } from "./geo/schemas";
import type { Weights } from "./score";
import { PAGE_SIZE, type Question, type SearchRequest } from "./search-request";
import { lengthText, likelyUnits, parseLengthM } from "./units";

/** Reads any unit, and writes whichever is exact and short. */
export const parseAsLength = createParser<number>({
  parse: (text) => parseLengthM(text, "m") ?? null,
  serialize: lengthText,
});

const parseAsExclusion = createParser<Exclusion>({
  parse: parseExclusion,
  serialize: exclusionText,
  eq: (a, b) => exclusionText(a) === exclusionText(b),
});

const areaText = (corners: LatLon[]): string => corners.map(({ lat, lon }) => `${lat},${lon}`).join("_");
const parseAsArea = createParser<LatLon[]>({
  parse(text) {
    const corners = text
      .split("_")
      .map((corner) => corner.split(",").map(Number))
      .map(([lat, lon]) => ({ lat, lon }));
    return z.array(latLonSchema).min(3).safeParse(corners).data ?? null;
  },
  serialize: areaText,
  eq: (a, b) => areaText(a) === areaText(b),
});

export const parseAsFilter = createParser<Filter>({
  parse: parseFilter,
  serialize: filterText,
  eq: (a, b) => filterText(a) === filterText(b),
});

/** A search as the page's address holds it. */
export const SEARCH_URL = {
  billboards: parseAsNativeArrayOf(parseAsString),
  places: parseAsString,
  brand: parseAsNativeArrayOf(parseAsString),
  category: parseAsString,
  radius: parseAsLength.withDefault(1000),
  units: parseAsStringLiteral(["km", "mi"] as const).withDefault("km"),
  reach: parseAsFloat.withDefault(0.5),
  cost: parseAsFloat.withDefault(0.5),
  where: parseAsNativeArrayOf(parseAsFilter),
  area: parseAsArea,
  exclude: parseAsNativeArrayOf(parseAsExclusion),
  resolution: parseAsInteger,
  k: parseAsInteger,
  page: parseAsInteger.withDefault(1),
};

export type SearchUrl = inferParserType<typeof SEARCH_URL>;
export type UrlChange = Partial<Nullable<SearchUrl>>;

export const searchQuery = createSerializer(SEARCH_URL);

/** Just the values that a query string gives. */
export function parseSearchQuery(query: string): Partial<SearchUrl> {
  const given = new URLSearchParams(query);
  return Object.fromEntries(Object.entries(createLoader(SEARCH_URL)(given)).filter(([key]) => given.has(key)));
}

/** Undefined until both datasets are chosen. The server checks the values. */
export function toSearchRequest(url: SearchUrl): SearchRequest | undefined {
  if (url.billboards.length === 0 || url.places === null) return undefined;
  return {
    billboards: url.billboards,
    places: url.places,
    brands: url.brand,
    category: url.category ?? undefined,
    radiusM: url.radius,
    filters: url.where,
    area: url.area ?? undefined,
    exclusions: url.exclude,
    ring: url.resolution !== null && url.k !== null ? { resolution: url.resolution, k: url.k } : undefined,
    reachWeight: url.reach,
    costWeight: url.cost,
    limit: PAGE_SIZE,
    offset: Math.max(0, url.page - 1) * PAGE_SIZE,
  };
}

export function toSearchUrl(request: Question & Weights): Omit<SearchUrl, "page"> {
  return {
    billboards: request.billboards,
    places: request.places,
    brand: request.brands,
    category: request.category ?? null,
    radius: request.radiusM,
    units: likelyUnits(request.radiusM),
    reach: request.reachWeight,
    cost: request.costWeight,
    where: request.filters,
    area: request.area ?? null,
    exclude: request.exclusions,
    resolution: request.ring?.resolution ?? null,
    k: request.ring?.k ?? null,
  };
}
