import { exclusionText } from "@/lib/exclusion";
import { filterText } from "@/lib/filter";
import { formatCount } from "@/lib/format";
import type { SearchRequest } from "@/lib/search-request";
import { formatLength, likelyUnits } from "@/lib/units";
import type { Brand } from "./brands";

/** Enough to ask it again. */
export function describeRequest(request: SearchRequest, brands: Brand[]): string {
  const { radiusM, filters, exclusions, reachWeight, costWeight, closenessWeight = 0 } = request;
  const weights = [reachWeight, costWeight, closenessWeight].join("/");
  return [
    ...brands
      .filter(({ name }) => request.brands.includes(name))
      .map(({ name, places }) => `${name} (${formatCount(places)})`),
    formatLength(radiusM, likelyUnits(radiusM)),
    ...filters.map(filterText),
    ...exclusions.map((exclusion) => `not ${exclusionText(exclusion)}`),
    ...(weights === "0.5/0.5/0" ? [] : [`weights ${weights}`]),
  ].join(", ");
}
