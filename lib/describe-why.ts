import { describeAvailability, NEVER_FREE } from "./availability";
import { describeFilters, namePlace } from "./describe-places";
import { andList, describeObstacle, listPlaceNames } from "./describe-swap";
import { describeExclusion } from "./exclusion";
import { describeFlight } from "./flight";
import { counted, formatCount, formatMoney, formatShare } from "./format";
import { ranksByDistance, type ValueRanges, type Values, type Weights } from "./score";
import { MAX_RADIUS_M } from "./search-request";
import { formatLength, likelyUnits, type UnitSystem } from "./units";
import type { BrokenRule, ChoiceReason, Numbered, RankReason, Standing } from "./why";

export function describeBrokenRule(rule: BrokenRule, units: UnitSystem): string {
  const length = (metres: number): string => formatLength(metres, units);
  switch (rule.kind) {
    case "range": {
      if (!rule.nearest) return `Out of range: no chosen place is within ${length(MAX_RADIUS_M)}.`;
      const [distance, radius] = [length(rule.nearest.distanceM), length(rule.nearest.radiusM)];
      return `Out of range: the nearest place, ${namePlace(rule.nearest)}, is ${distance === radius ? "just over " : ""}${distance} away, and its radius is ${radius}.`;
    }
    case "filter":
      return `Filtered out: the filter is “${describeFilters(rule.filters)}”, and this has ${rule.cell ? `“${rule.cell}”` : "no value"}.`;
    case "area":
      return "Outside the chosen area.";
    case "exclusion": {
      const distance = formatLength(rule.nearest.distanceM, likelyUnits(rule.exclusion.radiusM));
      return `Excluded: it is ${distance} from ${namePlace(rule.nearest)}, and must be more than ${describeExclusion(rule.exclusion)}.`;
    }
    case "dates": {
      const free = rule.availability === NEVER_FREE ? "none" : describeAvailability(rule.availability);
      return `Not free for the flight, ${describeFlight(rule.flight)}. Its free dates: ${free}.`;
    }
    case "ring":
      return `Missed by the chosen ring (resolution ${rule.ring.resolution}, k = ${rule.ring.k}), though it is only ${length(rule.nearest.distanceM)} from ${namePlace(rule.nearest)}.`;
  }
}

function compare({ below, above, others }: Standing, more: string, less: string): string | undefined {
  if (below + above === 0) return undefined;
  return below >= above ? `${more} than ${formatShare(below, others)}` : `${less} than ${formatShare(above, others)}`;
}

/** "Ranks 412 of 1,860: more impressions than 91% of the other matches, and dearer than 60%." */
export function describeRank(reason: RankReason, values: Values, weights: Weights, ranges: ValueRanges): string {
  const lead = `Ranks ${formatCount(reason.rank)} of ${formatCount(reason.matched)}`;
  if (ranksByDistance(weights, ranges)) return `${lead}, by its distance from the nearest place.`;
  const { reachWeight, costWeight, closenessWeight } = weights;
  const { reach, cost, radiusShare } = values;
  const unknown = [
    reachWeight > 0 && ranges.reach && reach === null && "weekly impressions",
    costWeight > 0 && ranges.cost && cost === null && "price",
  ].filter((name) => typeof name === "string");
  if (unknown.length > 0)
    return `${lead}: it states no ${unknown.join(" or ")}, so it comes after the matches that do.`;
  const [first, second] = [
    reachWeight > 0 && compare(reason.reach, "more impressions", "fewer impressions"),
    costWeight > 0 && compare(reason.cost, "dearer", "cheaper"),
  ].filter(Boolean);
  const shares = first ? `: ${first} of the other matches${second ? `, and ${second}` : ""}` : "";
  const closeness =
    closenessWeight && radiusShare !== undefined
      ? ` Closeness counts too: it is ${Math.round(100 * radiusShare)}% of the way from a place to its rim.`
      : "";
  return `${lead}${shares}.${closeness}`;
}

export const nameNumbered = ({ number, id }: Pick<Numbered, "number" | "id">): string =>
  `#${formatCount(number)} (${id})`;

interface ChoiceContext {
  currency: string;
  goal: "coverage" | "impressions";
  isLocked: boolean;
  isRevision: boolean;
}

/** Sentences, the weightiest first. For one that is no match, the search's own rules say the rest. */
export function describeChoiceReason(reason: ChoiceReason, context: ChoiceContext): string[] {
  const banned = context.isRevision ? "It is rejected." : "It is banned.";
  switch (reason.kind) {
    case "outdated":
      return ["The plan was made on earlier data or terms. Solve it again to know."];
    case "unmatched":
      return reason.isBanned ? [banned] : [];
    case "barred":
      return [
        reason.isBanned && banned,
        reason.isUnpriced && "It has no price, so no plan buys it.",
        reason.rival && `The plan buys another offer of the same unit, ${nameNumbered(reason.rival)}.`,
      ].filter((text) => typeof text === "string");
    case "bought": {
      const { isPinned, isChosen, serves, secures } = reason;
      return [
        ...(isPinned ? ["It is pinned."] : isChosen ? ["It was chosen by hand."] : []),
        secures.count > 0
          ? `Without it, ${listPlaceNames(secures)} would be uncovered.`
          : `It is in range of ${counted(serves, "place")}, and no place's cover depends on it.`,
      ];
    }
    case "passed-over":
      return describePassedOver(reason, context);
  }
}

function describePassedOver(
  { price, serves, coveredBy, standIn, gained, obstacles }: Extract<ChoiceReason, { kind: "passed-over" }>,
  { currency, goal, isLocked, isRevision }: ChoiceContext,
): string[] {
  const subject = `${listPlaceNames(serves)} ${serves.count === 1 ? "is" : "are"} already covered by`;
  const describeCover = (): string | undefined => {
    if (gained.count > 0) return `It would cover ${listPlaceNames(gained)}.`;
    if (goal === "impressions" || coveredBy.length === 0) return undefined;
    if (standIn) {
      const saving = Math.round(100 * (price - standIn.price)) / 100;
      return `${subject} ${nameNumbered(standIn)}${saving > 0 ? `, for ${formatMoney(saving, currency)} less` : ""}.`;
    }
    return `${subject} ${andList.format(coveredBy.map((each, index) => (index < 3 ? nameNumbered(each) : "others")))}.`;
  };
  const cover = describeCover();
  const limits = obstacles.map((obstacle) =>
    describeObstacle(obstacle, currency).replace(/^./, (c) => c.toLowerCase()),
  );
  const sentences = [
    cover?.replace(/^place/, "Place"),
    limits.length > 0 && `Added at ${formatMoney(price, currency)}: ${limits.join("; ")}.`,
  ].filter((text) => typeof text === "string");
  if (limits.length > 0 || (cover && gained.count === 0)) return sentences;
  if (isLocked) return [...sentences, "The plan is locked."];
  if (isRevision) return [...sentences, "It was not needed for the fewest changes, or no more may be added."];
  return [...sentences, goal === "coverage" && !cover ? "Alone, it covers no further place." : "It was not chosen."];
}
