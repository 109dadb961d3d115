import type { Coverage, CoverageRequest } from "@/lib/coverage";
import { holdsCircle } from "@/lib/geo/ring";
import { queryTotals } from "../search/query-totals";
import { resolveScope } from "../search/resolve-scope";
import { takeSnapshot } from "../search/scope";
import { coverageCurve } from "./coverage-curve";
import { queryBreakdown } from "./query-breakdown";
import { uncoveredPage } from "./uncovered-places";

/** All of the Coverage view at once. */
export async function coverage(request: CoverageRequest, signal?: AbortSignal): Promise<Coverage> {
  const scope = await resolveScope(request, signal);
  // First, as it refuses more places than the rest should be run on.
  const curve = await coverageCurve(scope);
  const [{ matched, placesCovered }, breakdown, uncovered] = await Promise.all([
    queryTotals(scope),
    queryBreakdown(scope),
    uncoveredPage(scope, request.offset, request.limit),
  ]);
  return {
    ...{ matched, placesCovered, ...breakdown, curve },
    places: scope.placeCount,
    exact: holdsCircle(scope.ring, scope.radiusM),
    synthetic: scope.placeSet.synthetic,
    snapshot: takeSnapshot(scope),
    uncovered: uncovered.rows,
  };
}
