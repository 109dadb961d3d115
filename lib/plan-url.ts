import {
  createParser,
  type inferParserType,
  parseAsBoolean,
  parseAsFloat,
  parseAsInteger,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { parsePrice } from "./billboard-choice";
import { type PlanRequest, planRequestSchema } from "./plan";
import type { SearchRequest } from "./search-request";
import type { SearchUrl } from "./search-url";

const parseAsPrice = createParser<PlanRequest["prices"][number]>({
  parse: (text) => parsePrice(text, Number),
  serialize: ({ id, price }) => `${id}=${price}`,
  eq: (a, b) => a.id === b.id && a.price === b.price,
});

/** What a plan adds to a search in the page's address. */
export const PLAN_URL = {
  budget: parseAsFloat,
  goal: parseAsStringLiteral(["coverage", "impressions"] as const).withDefault("coverage"),
  least: parseAsInteger,
  most: parseAsInteger,
  pin: parseAsNativeArrayOf(parseAsString),
  ban: parseAsNativeArrayOf(parseAsString),
  price: parseAsNativeArrayOf(parseAsPrice),
  /** The saved plan that was opened, and its revision then. */
  plan: parseAsString,
  revision: parseAsInteger,
  /** Solve the saved plan's request again, on today's data. */
  fresh: parseAsBoolean,
};
export type PlanUrl = inferParserType<typeof PLAN_URL>;

export function toPlanRequest(
  { limit: _limit, offset: _offset, ...search }: SearchRequest,
  url: PlanUrl & Pick<SearchUrl, "weeks">,
): PlanRequest | undefined {
  if (url.budget === null) return undefined;
  const { budget, weeks, goal } = url;
  return {
    ...search,
    budget,
    weeks,
    goal,
    least: url.least ?? undefined,
    most: url.most ?? undefined,
    pins: url.pin,
    bans: url.ban,
    prices: url.price,
  };
}

export function toPlanUrl({
  budget,
  goal,
  least,
  most,
  pins,
  bans,
  prices,
}: PlanRequest): Omit<PlanUrl, "plan" | "revision" | "fresh"> {
  return { budget, goal, least: least ?? null, most: most ?? null, pin: pins, ban: bans, price: prices };
}

/** Whether two requests ask for the same plan. The URL keeps lengths to twelve digits. */
export function isSamePlan(a: PlanRequest, b: PlanRequest): boolean {
  const serialise = (request: PlanRequest): string =>
    JSON.stringify(planRequestSchema.safeParse({ ...request, snapshot: undefined }).data, (_, value) => {
      // An empty list or a weight of 0 says the same as none.
      if (value === 0 || (Array.isArray(value) && value.length === 0)) return undefined;
      return typeof value === "number" ? value.toPrecision(11) : value;
    });
  return serialise(a) === serialise(b);
}
