import type { Alternatives, AlternativesRequest } from "@/lib/by-place";
import type { PlannedBillboard } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import type { SwapEffect } from "@/lib/why";
import { select } from "../clickhouse/select";
import { allOf, param, sql } from "../clickhouse/sql";
import { conditionSql } from "../conditions/condition-sql";
import { rateSql } from "../conditions/price-sql";
import { toRowRef } from "../plan/sent-plan";
import { buildSortKey, selectMatches, selectPairs } from "../search";
import { foldUnit, loadOffers, type Offer, offerColumns } from "./load-offers";
import { narrowToPlaces } from "./matched-places";
import { toNearBillboard } from "./near-billboard";
import { type OpenPlan, openPlan, requireIndex, toNumbered } from "./open-plan";
import { findReach, type PlanPlace } from "./plan-reach";
import { prepareSwaps } from "./weigh-swaps";

const LISTED = 20;
/** This many of the best by score are weighed, and as many of the cheapest. */
const WEIGHED = 200;

/** Those that the plan can take come first, and then those that leave the most places covered. */
export const compareSwaps = (a: SwapEffect, b: SwapEffect): number =>
  Number(a.obstacles.length > 0) - Number(b.obstacles.length > 0) ||
  b.gained.count - b.lost.count - (a.gained.count - a.lost.count) ||
  a.lost.count - b.lost.count;

/** What else a plan could buy for one of its places. */
export async function listAlternatives(request: AlternativesRequest, signal?: AbortSignal): Promise<Alternatives> {
  const open = await openPlan(request.plan, signal);
  const { body } = open;
  const place = findReach(body).places.find(({ key }) => key === request.place);
  if (!place) throw new Refusal("That place is not in this plan.", "not-found");
  const drop = request.drop && toNumbered(body, requireIndex(body, request.drop));
  const [offers, dropped] = await Promise.all([
    selectOffers(open, place, signal),
    loadOffers(open, drop ? [drop] : [], signal),
  ]);
  const weigh = await prepareSwaps(open, [...offers, ...dropped], signal);
  const rows = offers.map((offer) => ({
    ...toNearBillboard({ ...offer, price: offer.cents / 100 }, place, body.request.weeks),
    ...weigh(offer, dropped[0]),
  }));
  // Among the swaps that are blocked, the cheapest comes first.
  const byCost = (a: SwapEffect, b: SwapEffect): number => (a.obstacles.length > 0 ? a.costChange - b.costChange : 0);
  rows.sort((a, b) => compareSwaps(a, b) || byCost(a, b));
  return { drop, count: offers[0]?.count ?? 0, rows: rows.slice(0, LISTED) };
}

/** In range, eligible, not in the plan and not another offer of what is. The best score comes first. */
async function selectOffers(
  open: OpenPlan,
  place: PlanPlace,
  signal?: AbortSignal,
): Promise<(Offer & { count: number })[]> {
  const { body, brief, scope } = open;
  const { billboards } = body.plan;
  const near = narrowToPlaces(brief.priced, [place]);
  const bought = findReach(body)
    .findBillboards(place)
    .map((index) => toRowRef(scope, billboards[index] as PlannedBillboard));
  const units = billboards.flatMap(({ unit }) => foldUnit(unit) || []);
  const isFree = allOf(
    sql`NOT ${conditionSql({ kind: "rows", rows: bought })}`,
    units.length > 0 ? sql`shared NOT IN ${param("Array(String)", units)}` : undefined,
  );
  const offers = await selectMatches(near, sql`${offerColumns(open)}, ${rateSql(brief.pricing)} AS rate`);
  const order = buildSortKey(body.request, scope.ranges).order(sql`share`, sql`share`);
  const most = param("UInt32", WEIGHED);
  // The negotiated rate stands in for the cost, as it does in the plan's scores.
  return select(
    sql`
      SELECT *, count() OVER () AS count, row_number() OVER (ORDER BY ${order}) AS position
      FROM (
        SELECT * EXCEPT (cost), greatest(rate, 0.01) AS cost
        FROM (SELECT * FROM (${offers}) WHERE ${isFree}) AS offers
        JOIN (SELECT version, key, share FROM (${await selectPairs(near)})) AS pairs USING (version, key)
      )
      QUALIFY position <= ${most} OR row_number() OVER (ORDER BY cents, version, key) <= ${most}
      ORDER BY position`,
    { lane: "heavy", signal },
  );
}
