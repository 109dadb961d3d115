import { once } from "node:events";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { negotiatedPrice, qualifiedId } from "@/lib/billboard-choice";
import type { UncoveredPlace } from "@/lib/coverage";
import { formatCount, formatMoney } from "@/lib/format";
import type { Plan, PlannedBillboard, PlanRequest } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { scoreOf } from "@/lib/score";
import { placesWithCauses } from "../coverage/uncovered-places";
import { createScratchTable, dropScratchTable } from "../datasets/lease";
import { select, selectFresh } from "../db/select";
import { allOf, param, sql } from "../db/sql";
import { insertRows } from "../db/write";
import { processWide } from "../process-wide";
import { datasetName } from "../search/describe-billboards";
import { describedRows } from "../search/described-rows";
import { matches } from "../search/matches";
import { resolveScope } from "../search/resolve-scope";
import { onlyBillboards, type Scope, snapshotOf } from "../search/scope";
import { startWorker } from "../start-worker";
import { type Candidate, isListed, loadCandidates, priceSql } from "./load-candidates";
import { type Problem, placesOf, type Solution } from "./solver/problem";
import { Selection } from "./solver/selection";

const MAX_PLACES = 250_000;
const MAX_WAITING = 20;

const solving = processWide("solving", () => new PQueue({ concurrency: 1 }));
/** Pages, exports and saves ask for the same plan again, and must get the very same. */
const solved = processWide(
  "solved plans",
  () =>
    new LRUCache<string, Plan>({
      maxSize: 600_000,
      sizeCalculation: (plan) => 100 + plan.places + 2 * plan.billboards.length,
    }),
);

export async function makePlan(request: PlanRequest, signal?: AbortSignal): Promise<Plan> {
  const scope = await resolveScope(request, signal);
  if (scope.placeCount > MAX_PLACES)
    throw new Refusal(`A plan takes at most ${formatCount(MAX_PLACES)} places. Choose a brand or a category.`);
  const key = JSON.stringify({ ...request, snapshot: snapshotOf(scope), currency: scope.currency });
  const known = solved.get(key);
  if (known) return known;
  if (solving.size >= MAX_WAITING)
    throw new Refusal("Nearboard is busy with other plans. Try again in a moment.", "busy");
  return solving.add(async () => {
    const plan = solved.get(key) ?? (await planFor(scope, request));
    solved.set(key, plan);
    return plan;
  });
}

async function planFor(scope: Scope, request: PlanRequest): Promise<Plan> {
  const { signal, currency } = scope;
  signal?.throwIfAborted();
  const options = { lane: "heavy", signal } as const;
  const notBanned = request.bans.length > 0 ? sql`NOT ${isListed(scope, request.bans)}` : undefined;
  const allowed = notBanned ? onlyBillboards(scope, notBanned) : scope;
  const priced = onlyBillboards(allowed, sql`${priceSql(scope, request)} IS NOT NULL`);
  const idlePins = await checkPins(allowed, request);

  const causes = await placesWithCauses(
    scope,
    [
      ["budget", priced.billboards],
      ["unpriced", allowed.billboards],
      ["excluded", allOf(scope.filtered, notBanned)],
      ["filtered", scope.inventory],
    ],
    priced,
  );
  const places = await selectFresh<UncoveredPlace>(sql`SELECT * FROM (${causes}) ORDER BY id, key`, options);
  const { problem, candidates } = await loadCandidates(
    priced,
    request,
    new Map(places.map(({ key }, index) => [key, index])),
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
  return {
    ...{ currency, method, idlePins },
    cost: cost / 100,
    impressions: reach,
    places: places.length,
    placesCovered: covered,
    bound: Math.max(bound, reached),
    gap: bound > reached ? 1 - reached / bound : 0,
    curve: curve.map((point) => ({ ...point, budget: point.budget / 100 })),
    synthetic: scope.placeSet.synthetic,
    snapshot: snapshotOf(scope),
    billboards: await describeChosen(scope, request, problem, candidates, chosen),
    uncovered: places
      // With fewer billboards in range than the least wanted, no budget would do.
      .map(
        (place, index): UncoveredPlace =>
          place.cause === "budget" && problem.least > Math.max(1, available[index] as number)
            ? { ...place, cause: "no-inventory" }
            : place,
      )
      .filter((place, index) => !isCovered(place, index)),
  };
}

/** Returns the pinned ids that do not match. */
async function checkPins(allowed: Scope, request: PlanRequest): Promise<string[]> {
  if (request.pins.length === 0) return [];
  const pinned = await select<{ id: string; dataset: string; price: number | null }>(
    matches(
      onlyBillboards(allowed, isListed(allowed, request.pins)),
      sql`id, ${datasetName(allowed)} AS dataset, ${priceSql(allowed, request)} AS price`,
    ),
    {
      lane: "heavy",
      signal: allowed.signal,
    },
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

/** Pins first, then those that serve the most places. */
async function describeChosen(
  scope: Scope,
  request: PlanRequest,
  problem: Problem,
  candidates: Candidate[],
  chosen: number[],
): Promise<PlannedBillboard[]> {
  const table = await createScratchTable(sql`version UInt64, key UInt32`);
  try {
    if (chosen.length > 0)
      await insertRows(
        table,
        chosen.map((index) => candidates[index] as Candidate),
      );
    const isChosen = sql`${scope.inventory} AND (version, key) IN ${param("Identifier", table)}`;
    const rows = await selectFresh<Omit<PlannedBillboard, "price" | "score" | "isPinned" | "serves"> & Candidate>(
      await describedRows({ ...scope, inventory: isChosen, billboards: isChosen }, true),
      { lane: "heavy", signal: scope.signal },
    );
    const indexOf = new Map(chosen.map((index) => [`${candidates[index]?.version} ${candidates[index]?.key}`, index]));
    const planned = rows.map(({ version, ...row }) => {
      const index = indexOf.get(`${version} ${row.key}`) as number;
      const score = scoreOf(
        { reach: row.reach, cost: negotiatedPrice(request.prices, row) ?? row.cost },
        request,
        scope.ranges,
      );
      return {
        ...row,
        score,
        price: (problem.costs[index] as number) / 100,
        isPinned: !!problem.pinned[index],
        serves: placesOf(problem, index).length,
      };
    });
    return planned.sort(
      (a, b) =>
        Number(b.isPinned) - Number(a.isPinned) ||
        b.serves - a.serves ||
        a.price - b.price ||
        a.id.localeCompare(b.id) ||
        a.key - b.key,
    );
  } finally {
    await dropScratchTable(table);
  }
}
