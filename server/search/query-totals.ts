import { holdsCircle } from "@/lib/geo/ring";
import { computeCpm } from "@/lib/score";
import type { Totals } from "@/lib/search-result";
import { countRows, type SelectOptions, selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { noteRadius, waitOutBacklog } from "./build-ahead";
import { findLeftOut } from "./causes";
import { coveredPlaces } from "./covered-places";
import type { NearestTable } from "./fill-nearest";
import { matches } from "./matches";
import { builtNearest, fromStore, rowsInRange } from "./nearest-store";
import { billboardCount, type Scope, SMALL_INVENTORY, withAutomaticRing } from "./scope";

type Sums = Omit<Totals, "placesCovered" | "missed" | "leftOut" | "cpm"> & {
  pairedReach: number | null;
  pairedCost: number | null;
};

export async function queryTotals(scope: Scope): Promise<Totals> {
  await waitOutBacklog(scope);
  const mayMiss = !holdsCircle(scope.ring, scope.radiusM);
  const [[{ pairedReach, pairedCost, ...sums }, placesCovered], trueMatches] = await Promise.all([
    fromNearest(scope).then((stored) => stored ?? fromJoin(scope)),
    mayMiss ? countRows(matches(withAutomaticRing(scope), sql`1`), { lane: "heavy", signal: scope.signal }) : undefined,
  ]);
  noteRadius(scope);
  return {
    ...sums,
    placesCovered,
    ...(scope.ringIsChosen && { missed: (trueMatches ?? sums.matched) - sums.matched }),
    leftOut: sums.matched === 0 ? await findLeftOut(scope) : undefined,
    cpm: computeCpm({ reach: pairedReach, cost: pairedCost }),
  };
}

function fromJoin(scope: Scope): Promise<[Sums, number]> {
  const options: SelectOptions = { lane: "heavy", signal: scope.signal };
  return Promise.all([
    selectOne<Sums>(selectSums(scope, matches(scope, sql`reach, cost`)), options),
    countRows(coveredPlaces(scope), options),
  ]);
}

/** Undefined unless both nearest tables are built and whole. */
async function fromNearest(scope: Scope): Promise<[Sums, number] | undefined> {
  const [billboards, places] = [builtNearest(scope, "billboards"), builtNearest(scope, "places")];
  if (scope.ringIsChosen || !billboards || !places) return undefined;
  const inRange = (table: NearestTable): Sql => rowsInRange(table, scope.radiusM, sql`reach, cost`);
  return fromStore(scope, async (): Promise<[Sums, number]> => {
    const { covered, ...sums } = await selectOne<Sums & { covered: number }>(
      sql`
        SELECT *, (SELECT count() FROM (${inRange(places)})) AS covered FROM (${selectSums(scope, inRange(billboards))})
        WHERE ${billboards.isWhole} AND ${places.isWhole}`,
      { lane: "list", signal: scope.signal },
    );
    return [sums, covered];
  });
}

function selectSums(scope: Scope, matched: Sql): Sql {
  // Medians of 16-bit values are within 1%, and several times quicker.
  const median = billboardCount(scope) > SMALL_INVENTORY ? sql`medianBFloat16` : sql`quantileExactInclusive(0.5)`;
  return sql`
    SELECT count() AS matched, matched - count(m.reach) AS unknownReach, matched - count(m.cost) AS unknownCost,
      round(sum(m.reach), 2) AS weeklyImpressions, round(sum(m.cost), 2) AS cost,
      round(sumIf(m.reach, m.cost IS NOT NULL), 2) AS pairedReach, round(sumIf(m.cost, m.reach IS NOT NULL), 2) AS pairedCost,
      ${median}(m.reach) AS medianReach, ${median}(m.cost) AS medianCost
    FROM (${matched}) AS m`;
}
