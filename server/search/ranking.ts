import { holdsCircle } from "@/lib/geo/ring";
import { scoreOf, type Weights } from "@/lib/score";
import type { Ranking } from "@/lib/search-result";
import { sql } from "../clickhouse/sql";
import { describeBillboards } from "./describe-billboards";
import { matches } from "./matches";
import { meritSql } from "./merit";
import type { Page, Placed } from "./order-by-nearest";
import { rankByDistance } from "./rank-by-distance";
import { hasQuickShortlist, rankByMerit } from "./rank-by-merit";
import { rankFromNearest } from "./rank-from-nearest";
import { onlyBillboards, type Scope, snapshotOf, withAutomaticRing } from "./scope";

/** Finding the nearest place of this many billboards takes about as long as one full join. */
const SLACK = 5000;

export async function rankingOf(scope: Scope, request: Weights & Page, slack = SLACK): Promise<Ranking> {
  const { ranges } = scope;
  const placed = request.limit === 0 ? [] : await orderPage(measurable(scope), request, slack);
  const billboards = (await describeBillboards(scope, placed)).map((billboard, index) => ({
    rank: request.offset + index + 1,
    score: scoreOf(billboard, request, ranges),
    ...billboard,
  }));
  return {
    billboards,
    places: scope.placeCount,
    ...scope.ring,
    exact: holdsCircle(scope.ring, scope.radiusM),
    ranges,
    currency: scope.currency,
    synthetic: scope.placeSet.synthetic,
    snapshot: snapshotOf(scope),
  };
}

async function orderPage(scope: Scope, request: Weights & Page, slack: number): Promise<Placed[]> {
  const merit = meritSql(request, scope.ranges);
  const isEarly = request.offset + request.limit <= slack;
  const stored = isEarly && !(merit && hasQuickShortlist(scope)) && (await rankFromNearest(scope, merit, request));
  if (stored) return stored;
  return merit ? rankByMerit(scope, merit, request, slack) : rankByDistance(scope, request, slack);
}

/** A chosen ring decides what matches, but a match's nearest place is its true nearest, even outside that ring. */
export function measurable(scope: Scope): Scope {
  const exact = withAutomaticRing(scope);
  return holdsCircle(scope.ring, scope.radiusM)
    ? exact
    : onlyBillboards(exact, sql`(version, key) IN (${matches(scope, sql`version, key`)})`);
}
