import type { Coverage, CoverageRequest } from "@/lib/coverage";
import { holdsCircle } from "@/lib/geo/ring";
import { resolveScope } from "../search/resolve-scope";
import { snapshotOf } from "../search/scope";
import { totalsOf } from "../search/totals";
import { breakdownOf } from "./breakdown";
import { coverageCurve } from "./coverage-curve";
import { uncoveredPage } from "./uncovered-places";

/** All of the Coverage view at once. */
export async function coverage(request: CoverageRequest, signal?: AbortSignal): Promise<Coverage> {
  const scope = await resolveScope(request, signal);
  // First, as it refuses more places than the rest should be run on.
  const curve = await coverageCurve(scope);
  const [{ matched, placesCovered }, breakdown, uncovered] = await Promise.all([
    totalsOf(scope),
    breakdownOf(scope),
    uncoveredPage(scope, request.offset, request.limit),
  ]);
  return {
    ...{ matched, placesCovered, ...breakdown, curve },
    places: scope.placeCount,
    exact: holdsCircle(scope.ring, scope.radiusM),
    synthetic: scope.placeSet.synthetic,
    snapshot: snapshotOf(scope),
    uncovered: uncovered.rows,
  };
}
