import { type Filter, filterText, parseFilter } from "./filter";
import {
  createParser,
  type inferParserType,
  parseAsFloat,
  parseAsInteger,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { PAGE_SIZE, type SearchRequest } from "./search-request";
import { METRES_IN, parseLengthM } from "./units";

/** Reads any unit, and writes whichever is exact and short. */
export const parseAsLength = createParser<number>({
  parse: (text) => parseLengthM(text, "m") ?? null,
  serialize(metres) {
    const spellings = (["m", "mi", "ft"] as const).map(
      (unit) => `${Number((metres / METRES_IN[unit]).toPrecision(12))}${unit}`,
    );
    return spellings.reduce((shortest, spelling) => (spelling.length < shortest.length ? spelling : shortest));
  },
});

export const parseAsFilter = createParser<Filter>({ parse: parseFilter, serialize: filterText, eq: (a, b) => filterText(a) === filterText(b) });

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
  resolution: parseAsInteger,
  k: parseAsInteger,
  page: parseAsInteger.withDefault(1),
};

export type SearchUrl = inferParserType<typeof SEARCH_URL>;

/** Undefined until both datasets are chosen. The server checks the values. */
export function requestOf(url: SearchUrl): SearchRequest | undefined {
  if (url.billboards.length === 0 || url.places === null) return undefined;
  return {
    billboards: url.billboards,
    places: url.places,
    brands: url.brand,
    category: url.category ?? undefined,
    radiusM: url.radius,
    ring: url.resolution !== null && url.k !== null ? { resolution: url.resolution, k: url.k } : undefined,
    reachWeight: url.reach,
    costWeight: url.cost,
    limit: PAGE_SIZE,
    offset: Math.max(0, url.page - 1) * PAGE_SIZE,
  };
}
