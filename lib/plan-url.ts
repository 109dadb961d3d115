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
import { lockText, parseLock } from "./plan-lock";
import { type PlanRequest, planRequestSchema } from "./plan-request";
import { parseAsWritten, RULES_URL } from "./rules-url";
import type { SearchRequest } from "./search-request";
import { type SearchUrl, unlessEmpty } from "./search-url";
import { parseSent, sentText } from "./sent-text";

/** Browsers take 2 MB, and the rest of the address needs room to grow. */
export const MAX_ADDRESS_LENGTH = 1_500_000;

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
  ...RULES_URL,
  /** The plan that this one revises. */
  from: parseAsWritten(parseSent, sentText),
  "max-new": parseAsInteger,
  approve: parseAsNativeArrayOf(parseAsString),
  /** The billboards that a swap has locked. */
  lock: parseAsWritten(parseLock, lockText),
  /** The saved plan that was opened, and its revision then. */
  plan: parseAsString,
  revision: parseAsInteger,
  /** Solve the saved plan's request again, on today's data. */
  fresh: parseAsBoolean,
};
export type PlanUrl = inferParserType<typeof PLAN_URL>;

export const WITHOUT_BRIEF = Object.fromEntries(Object.keys(PLAN_URL).map((key) => [key, null]));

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
    priority: unlessEmpty(url.priority),
    leastRules: unlessEmpty(url["least-for"]),
    spendRules: unlessEmpty(url.spend),
    ...(url.lock && { lock: url.lock }),
    ...(url.from && { from: url.from, maxNew: url["max-new"] ?? undefined, approved: unlessEmpty(url.approve) }),
  };
}

export function toPlanUrl(request: PlanRequest): Omit<PlanUrl, "plan" | "revision" | "fresh"> {
  return {
    budget: request.budget,
    goal: request.goal,
    least: request.least ?? null,
    most: request.most ?? null,
    pin: request.pins,
    ban: request.bans,
    price: request.prices,
    priority: request.priority ?? [],
    "least-for": request.leastRules ?? [],
    spend: request.spendRules ?? [],
    from: request.from ?? null,
    "max-new": request.maxNew ?? null,
    approve: request.approved ?? [],
    lock: request.lock ?? null,
  };
}

/** Whether two requests ask for the same plan. The URL keeps lengths to twelve digits. */
export function isSamePlan(a: PlanRequest, b: PlanRequest): boolean {
  const serialise = (request: PlanRequest): string =>
    JSON.stringify(planRequestSchema.safeParse({ ...request, snapshot: undefined }).data, (key, value) => {
      // These say the same as none. Any other 0, such as a price or the most new billboards, does not.
      const isNone =
        value === 0 ? key === "closenessWeight" : value === false || (Array.isArray(value) && !value.length);
      if (isNone) return undefined;
      if (key === "from" && value) return sentText(value);
      return typeof value === "number" ? value.toPrecision(11) : value;
    });
  return serialise(a) === serialise(b);
}
