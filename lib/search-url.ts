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
import { areaText, parseArea } from "./area-text";
import { exclusionText, parseExclusion } from "./exclusion";
import type { Filter } from "./filter";
import { DEFAULT_WEEKS } from "./flight";
import { parseRadiusRule, radiusRuleText } from "./radius-rule";
import { parseAsFilter, parseAsWritten, type RulesUrl } from "./rules-url";
import type { Weights } from "./score";
import { PAGE_SIZE, type Question, type SearchRequest } from "./search-request";
import { lengthText, likelyUnits, parseLengthM } from "./units";

/** Reads any unit, and writes whichever is exact and short. */
export const parseAsLength = createParser<number>({
  parse: (text) => parseLengthM(text, "m") ?? null,
  serialize: lengthText,
});

const parseAsExclusion = parseAsWritten(parseExclusion, exclusionText);
const parseAsArea = parseAsWritten(parseArea, areaText);
const parseAsRadiusRule = parseAsWritten(parseRadiusRule, radiusRuleText);

/** A search as the page's address holds it. */
export const SEARCH_URL = {
  billboards: parseAsNativeArrayOf(parseAsString),
  places: parseAsString,
  brand: parseAsNativeArrayOf(parseAsString),
  category: parseAsString,
  "place-where": parseAsNativeArrayOf(parseAsFilter),
  "place-area": parseAsArea,
  // Always written, since a new search without it takes the radius that is usual where its billboards are.
  radius: parseAsLength.withDefault(1000).withOptions({ clearOnDefault: false }),
  "radius-for": parseAsNativeArrayOf(parseAsRadiusRule),
  "radius-column": parseAsString,
  units: parseAsStringLiteral(["km", "mi"] as const).withDefault("km"),
  reach: parseAsFloat.withDefault(0.5),
  cost: parseAsFloat.withDefault(0.5),
  closeness: parseAsFloat.withDefault(0),
  where: parseAsNativeArrayOf(parseAsFilter),
  area: parseAsArea,
  exclude: parseAsNativeArrayOf(parseAsExclusion),
  start: parseAsString,
  weeks: parseAsInteger.withDefault(DEFAULT_WEEKS),
  resolution: parseAsInteger,
  k: parseAsInteger,
  page: parseAsInteger.withDefault(1),
};

export type SearchUrl = inferParserType<typeof SEARCH_URL>;
export type UrlChange = Partial<Nullable<SearchUrl & RulesUrl>>;

/** Clears what was said of one dataset of places, and would be an error or a surprise with another. */
export const WITHOUT_PLACE_CONDITIONS = {
  "place-where": null,
  "place-area": null,
  "radius-for": null,
  "radius-column": null,
  priority: null,
  "least-for": null,
} satisfies UrlChange;

/** The same for billboards. */
export const WITHOUT_BILLBOARD_CONDITIONS = { where: null, spend: null } satisfies UrlChange;

/** Takes one dataset out of the search, with the filters and spend rules that name it. */
export function withoutBillboards({ billboards, where, spend }: SearchUrl & RulesUrl, name: string): UrlChange {
  const isKept = ({ column, value }: Filter): boolean => column !== "dataset" || value !== name;
  return {
    billboards: billboards.filter((other) => other !== name),
    where: where.filter(isKept),
    spend: spend.filter(isKept),
  };
}

export const searchQuery = createSerializer(SEARCH_URL);

/** Just the values that a query string gives. */
export function parseSearchQuery(query: string): Partial<SearchUrl> {
  const given = new URLSearchParams(query);
  return Object.fromEntries(Object.entries(createLoader(SEARCH_URL)(given)).filter(([key]) => given.has(key)));
}

export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** Undefined until both datasets are chosen. The server checks the values. */
export function toSearchRequest(url: SearchUrl): SearchRequest | undefined {
  if (url.billboards.length === 0 || url.places === null) return undefined;
  return {
    billboards: url.billboards,
    places: url.places,
    brands: url.brand,
    category: url.category ?? undefined,
    placeFilters: unlessEmpty(url["place-where"]),
    placeArea: url["place-area"] ?? undefined,
    radiusM: url.radius,
    radiusRules: unlessEmpty(url["radius-for"]),
    radiusColumn: url["radius-column"] || undefined,
    filters: url.where,
    area: url.area ?? undefined,
    exclusions: url.exclude,
    ...(url.start && { start: url.start, weeks: url.weeks }),
    ring: url.resolution !== null && url.k !== null ? { resolution: url.resolution, k: url.k } : undefined,
    reachWeight: url.reach,
    costWeight: url.cost,
    closenessWeight: url.closeness || undefined,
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
    "place-where": request.placeFilters ?? [],
    "place-area": request.placeArea ?? null,
    radius: request.radiusM,
    "radius-for": request.radiusRules ?? [],
    "radius-column": request.radiusColumn ?? null,
    units: likelyUnits(request.radiusM),
    reach: request.reachWeight,
    cost: request.costWeight,
    closeness: request.closenessWeight ?? 0,
    where: request.filters,
    area: request.area ?? null,
    exclude: request.exclusions,
    start: request.start ?? null,
    weeks: request.weeks ?? DEFAULT_WEEKS,
    resolution: request.ring?.resolution ?? null,
    k: request.ring?.k ?? null,
  };
}
