import { filterText, splitRule } from "./filter";
import type { Question, RadiusRule } from "./search-request";
import { lengthText, parseLengthM } from "./units";

/** Reads "Type=Urban:500m". */
export function parseRadiusRule(text: string): RadiusRule | null {
  const [filter, radius = ""] = splitRule(text) ?? [];
  const radiusM = parseLengthM(radius);
  return filter && radiusM !== undefined ? { ...filter, radiusM } : null;
}

export const radiusRuleText = (rule: RadiusRule): string => `${filterText(rule)}:${lengthText(rule.radiusM)}`;

export type Radii = Pick<Question, "radiusM" | "radiusRules" | "radiusColumn">;

export const hasOwnRadii = ({ radiusRules, radiusColumn }: Radii): boolean => !!radiusRules?.length || !!radiusColumn;

/** Every radius that a question states. Those in a column are known only to the server. */
export const listRadii = ({ radiusM, radiusRules = [] }: Radii): number[] => [
  radiusM,
  ...radiusRules.map((rule) => rule.radiusM),
];
