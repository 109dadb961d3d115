import { once } from "node:events";
import { qualifiedId } from "@/lib/billboard-choice";
import type { UncoveredPlace } from "@/lib/coverage";
import { formatMoney } from "@/lib/format";
import { mergeIds } from "@/lib/id-list";
import type { MatchedIds, Plan, PlanRequest } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { select, selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { datasetNameSql, priceSql } from "../conditions/id-sql";
import { dropNullRadius } from "../coverage/select-places";
import { placesWithCauses } from "../coverage/uncovered-places";
import {
  isExact,
  onlyBillboards,
  ringCause,
  type Scope,
  searchCauses,
  selectMatches,
  takeSnapshot,
  withRing,
} from "../search";
import { startWorker } from "../start-worker";
import { describeChosen } from "./describe-chosen";
import { loadCandidates } from "./load-candidates";
import { idReader } from "./match-ids";
import { type PlanBody, toMapPlace } from "./plan-bodies";
import { hasPrice, isListed } from "./plan-conditions";
import type { Problem, Solution } from "./solver/problem";
import { Selection } from "./solver/selection";

export async function solvePlan(
  scope: Scope,
  asked: PlanRequest,
  signal?: AbortSignal,
): Promise<Omit<PlanBody, "request">> {
  const { currency } = scope;
  signal?.throwIfAborted();
  const options = { lane: "heavy", signal } as const;
  const { request, unknownPins, idleBans, idlePrices } = await withMatchedIds(scope, asked, signal);
  const allowed =
    request.bans.length > 0 ? onlyBillboards(scope, { kind: "not", condition: isListed(scope, request.bans) }) : scope;
  const priced = onlyBillboards(allowed, hasPrice(scope, request));
  const idlePins = [...(await checkPins(allowed, request, signal)), ...unknownPins];
  const exact = withRing(allowed, undefined);

  const causes = await placesWithCauses(priced, [
    ["budget", priced],
    ...ringCause(priced),
    ["unpriced", exact],
    ...searchCauses(exact),
  ]);
  const places = (await selectFresh<UncoveredPlace>(sql`SELECT * FROM (${causes}) ORDER BY id, key`, options)).map(
    dropNullRadius,
  );
  const { problem, candidates } = await loadCandidates(
    priced,
    request,
    new Map(places.map(({ key }, index) => [key, index])),
    signal,
  );
  const pinsCost = new Selection(problem).cost;
  if (pinsCost > problem.budget)
    throw new Refusal(
      `The pinned billboards alone cost ${formatMoney(pinsCost / 100, currency)}, which is over the budget.`,
    );

  const { chosen, bound, method, curve } = await solveInWorker(problem, signal);
  const { cost, reach, covered, servers } = new Selection(problem, chosen);
  const isCovered = (_: unknown, index: number): boolean => (servers[index]?.length ?? 0) >= problem.least;
  const available = new Uint32Array(places.length);
  for (const place of problem.places) available[place] = (available[place] as number) + 1;
  const reached = request.goal === "coverage" ? covered : reach;
  const plan: Plan = {
    ...{ currency, method, idlePins, idleBans, idlePrices },
    cost: cost / 100,
    impressions: reach,
    places: places.length,
    placesCovered: covered,
    bound: Math.max(bound, reached),
    gap: bound > reached ? 1 - reached / bound : 0,
    curve: curve.map((point) => ({ ...point, budget: point.budget / 100 })),
    exact: isExact(scope),
    synthetic: scope.circles.placeSet.synthetic,
    snapshot: takeSnapshot(scope),
    billboards: await describeChosen(scope, request, { problem, candidates }, chosen, signal),
    uncovered: places
      .map((place, index) => explained(place, available[index] as number, problem.least))
      .filter((place, index) => !isCovered(place, index)),
  };
  return {
    plan,
    covered: places.filter(isCovered).map(toMapPlace),
  };
}

/** The request with its ids as the inventory spells them, and those that it does not have. */
async function withMatchedIds(
  scope: Scope,
  { pins, bans, prices, ...rest }: PlanRequest,
  signal?: AbortSignal,
): Promise<{ request: PlanRequest } & Record<"unknownPins" | "idleBans" | "idlePrices", string[]>> {
  const read = await idReader(scope, [...pins, ...bans, ...prices.map(({ id }) => id)], signal);
  // Pins and prices spend money, so an unknown id is never split into parts that might match other billboards.
  const readWhole = (text: string): MatchedIds => {
    const matched = read(text);
    return matched.unknown.length > 0 ? { ids: [], unknown: [text] } : matched;
  };
  const [pinned, banned] = [mergeIds(pins.map(readWhole)), mergeIds(bans.map(read))];
  const priced = prices.map(({ id, price }) => ({ price, ...readWhole(id) }));
  return {
    request: {
      ...rest,
      pins: pinned.ids,
      bans: banned.ids,
      prices: priced.flatMap(({ ids, price }) => ids.map((id) => ({ id, price }))),
    },
    unknownPins: pinned.unknown,
    idleBans: banned.unknown,
    idlePrices: mergeIds(priced).unknown,
  };
}

/** With fewer billboards in range than the least wanted, no budget would do, nor a radius that reaches just one. */
function explained({ coverRadiusM, ...place }: UncoveredPlace, available: number, least: number): UncoveredPlace {
  if (place.cause !== "budget") return least > 1 ? place : { ...place, coverRadiusM };
  return least > Math.max(1, available) ? { ...place, cause: "too-few" } : place;
}

/** Returns the pinned ids that do not match. */
async function checkPins(allowed: Scope, request: PlanRequest, signal?: AbortSignal): Promise<string[]> {
  if (request.pins.length === 0) return [];
  const pinned = await select<{ id: string; dataset: string; price: number | null }>(
    await selectMatches(
      onlyBillboards(allowed, isListed(allowed, request.pins)),
      sql`id, ${datasetNameSql(allowed.billboardSets)} AS dataset, ${priceSql(request.prices, allowed.billboardSets)} AS price`,
    ),
    { lane: "heavy", signal },
  );
  const unpriced = pinned.find(({ price }) => price === null);
  if (unpriced) throw new Refusal(`The pinned billboard "${unpriced.id}" has no price. Give it one, or unpin it.`);
  const matching = new Set(pinned.flatMap((row) => [row.id, qualifiedId(row)]));
  return request.pins.filter((id) => !matching.has(id));
}

async function solveInWorker(problem: Problem, signal: AbortSignal | undefined): Promise<Solution> {
  const worker = startWorker("plan-worker", problem);
  try {
    const [solution] = await once(worker, "message", { signal });
    return solution;
  } finally {
    await worker.terminate();
  }
}
