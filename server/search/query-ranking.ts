import { holdsCircle } from "@/lib/geo/ring";
import { computeScore, type Weights } from "@/lib/score";
import type { Ranking } from "@/lib/search-result";
import { sql } from "../clickhouse/sql";
import { describeBillboards } from "./describe-billboards";
import { matches } from "./matches";
import type { Page, RankedRow } from "./order-by-nearest";
import { rankByDistance } from "./rank-by-distance";
import { hasQuickShortlist, rankBySortKey } from "./rank-by-sort-key";
import { rankFromNearest } from "./rank-from-nearest";
import { onlyBillboards, type Scope, takeSnapshot, withAutomaticRing } from "./scope";
import { sortKeySql } from "./sort-key";

/** Finding the nearest place of this many billboards takes about as long as one full join. */
const SLACK = 5000;

export async function queryRanking(scope: Scope, request: Weights & Page, slack = SLACK): Promise<Ranking> {
  const { ranges } = scope;
  const ranked = request.limit === 0 ? [] : await orderPage(measurable(scope), request, slack);
  const billboards = (await describeBillboards(scope, ranked)).map((billboard, index) => ({
    rank: request.offset + index + 1,
    score: computeScore(billboard, request, ranges),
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
    snapshot: takeSnapshot(scope),
  };
}

async function orderPage(scope: Scope, request: Weights & Page, slack: number): Promise<RankedRow[]> {
  const sortKey = sortKeySql(request, scope.ranges);
  const isEarly = request.offset + request.limit <= slack;
  const stored = isEarly && !(sortKey && hasQuickShortlist(scope)) && (await rankFromNearest(scope, sortKey, request));
  if (stored) return stored;
  return sortKey ? rankBySortKey(scope, sortKey, request, slack) : rankByDistance(scope, request, slack);
}

/** A chosen ring decides what matches, but a match's nearest place is its true nearest, even outside that ring. */
export function measurable(scope: Scope): Scope {
  const exact = withAutomaticRing(scope);
  return holdsCircle(scope.ring, scope.radiusM)
    ? exact
    : onlyBillboards(exact, sql`(version, key) IN (${matches(scope, sql`version, key`)})`);
}
