import { counted, formatCompact, formatMoney } from "./format";
import type { PlanPage } from "./plan";
import type { ClausePrice } from "./plan-clauses";

/** What a clause costs in the first aim that it costs anything: "costs 4 places", or "costs nothing in places, and $3,200". */
export function describePrice(price: ClausePrice, { asked, currency }: Pick<PlanPage, "asked" | "currency">): string {
  const { places, priorityPlaces, impressions, saving, isProven } = price;
  const about = isProven ? "" : "about ";
  const isCoverage = asked.goal === "coverage";
  const countsPlaces = isCoverage || asked.least !== undefined || !!asked.leastRules?.length;
  if (priorityPlaces > 0)
    return `costs ${about}${counted(priorityPlaces, "priority place")}${places > 0 ? `, and ${counted(places, "place")} in all` : ""}`;
  if (countsPlaces && places > 0) return `costs ${about}${counted(places, "place")}`;
  if (!isCoverage && impressions > 0) return `costs ${about}${formatCompact(impressions)} impressions`;
  const isEven = (isCoverage ? places : impressions) === 0;
  return isEven && saving > 0
    ? `costs nothing in ${isCoverage ? "places" : "impressions"}, and ${about}${formatMoney(saving, currency)}`
    : `costs ${about}nothing`;
}
