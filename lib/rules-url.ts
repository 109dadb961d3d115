import { createParser, type inferParserType, parseAsNativeArrayOf, type SingleParserBuilder } from "nuqs/server";
import { filterText, parseFilter } from "./filter";
import { leastRuleText, parseLeastRule, parseSpendRule, type SpendRule, spendRuleText } from "./plan-rules";

/** For a value that is the same as another if its text is. */
export const parseAsWritten = <Value>(
  parse: (text: string) => Value | null,
  serialize: (value: Value) => string,
): SingleParserBuilder<Value> => createParser({ parse, serialize, eq: (a, b) => serialize(a) === serialize(b) });

export const parseAsFilter = parseAsWritten(parseFilter, filterText);

/** "min:market=Brooklyn:20%". Both bounds share one list, which keeps their order. */
const parseAsSpendRule = parseAsWritten<SpendRule>(
  (text) => {
    const bound = (["min", "max"] as const).find((each) => text.startsWith(`${each}:`));
    return bound ? parseSpendRule(bound, text.slice(bound.length + 1), Number) : null;
  },
  (rule) => `${rule.bound}:${spendRuleText(rule)}`,
);

/** A plan's rules. They name columns, so the search clears them when it leaves their dataset. */
export const RULES_URL = {
  priority: parseAsNativeArrayOf(parseAsFilter),
  "least-for": parseAsNativeArrayOf(parseAsWritten(parseLeastRule, leastRuleText)),
  spend: parseAsNativeArrayOf(parseAsSpendRule),
};
export type RulesUrl = inferParserType<typeof RULES_URL>;
