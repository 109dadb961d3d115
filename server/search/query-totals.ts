import { computeCpm } from "@/lib/score";
import type { Totals } from "@/lib/search-result";
import { allOrNone } from "../all-or-none";
import { countRows, type SelectOptions, selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { findLeftOut } from "./causes";
import { chooseLane, chooseStrategy, reportStrategy, type SearchOptions, type Strategy } from "./choose-strategy";
import { billboardCondition, prepareJoin, selectMatchedPoints } from "./join";
import { plainJoin } from "./plain-join";
import { isExact, type Scope, withRing } from "./scope";

/** Above this many billboards, medians are of 16-bit values: within 1%, and several times quicker. */
const EXACT_MEDIANS = 250_000;

type Sums = Omit<Totals, "missed" | "leftOut" | "cpm"> & Record<"pairedReach" | "pairedCost", number | null>;

export async function queryTotals(scope: Scope, options: SearchOptions = {}): Promise<Totals> {
  const strategy = chooseStrategy(scope, 0, options.force);
  const [{ pairedReach, pairedCost, ...sums }, trueMatches] = await allOrNone(options.signal, (signal) => [
    sumMatches(scope, strategy, { lane: chooseLane(strategy, "heavy"), signal }),
    isExact(scope) ? undefined : countTrueMatches(scope, signal),
  ]);
  reportStrategy("totals", strategy, options);
  return {
    ...sums,
    ...(scope.chosenRing && { missed: (trueMatches ?? sums.matched) - sums.matched }),
    leftOut: sums.matched === 0 ? await findLeftOut(scope, options.signal) : undefined,
    cpm: computeCpm({ reach: pairedReach, cost: pairedCost }),
  };
}

async function countTrueMatches(scope: Scope, signal: AbortSignal): Promise<number> {
  return countRows(await selectMatchedPoints(withRing(scope, undefined), ["key"]), { lane: "heavy", signal });
}

async function sumMatches(scope: Scope, strategy: Strategy, options: SelectOptions): Promise<Sums> {
  if (strategy.join === "plain") {
    const join = plainJoin(scope.circles, await billboardCondition(scope), scope.billboardCount);
    const matches = join.matchesWithPlaces(["reach", "cost"]);
    return selectOne(
      sql`SELECT ${sumColumns(scope)}, uniqExactArray(places) AS placesCovered FROM (${matches}) AS m`,
      options,
    );
  }
  const sumRows = async (): Promise<Sums> => {
    const join = await prepareJoin(scope, strategy, { ...options, stores: true });
    return selectOne(sql`SELECT ${sumColumns(scope)} FROM (${join.matches(["reach", "cost"])}) AS m`, options);
  };
  const countCovered = async (): Promise<Pick<Sums, "placesCovered">> => {
    const join = await prepareJoin(scope, strategy, options);
    // It is a straight pipeline, on which the optimiser only spends time.
    return selectOne(
      sql`SELECT groupBitmap(place) AS placesCovered FROM (${join.covered()}) SETTINGS query_plan_enable_optimizations = 0`,
      options,
    );
  };
  const [sums, covered] = await Promise.all([sumRows(), countCovered()]);
  return { ...sums, ...covered };
}

function sumColumns({ billboardCount }: Scope): Sql {
  const median = billboardCount > EXACT_MEDIANS ? sql`medianBFloat16` : sql`quantileExactInclusive(0.5)`;
  return sql`
    count() AS matched, matched - count(m.reach) AS unknownReach, matched - count(m.cost) AS unknownCost,
    round(sum(m.reach), 2) AS weeklyImpressions, round(sum(m.cost), 2) AS cost,
    round(sumIf(m.reach, m.cost IS NOT NULL), 2) AS pairedReach, round(sumIf(m.cost, m.reach IS NOT NULL), 2) AS pairedCost,
    ${median}(m.reach) AS medianReach, ${median}(m.cost) AS medianCost`;
}
