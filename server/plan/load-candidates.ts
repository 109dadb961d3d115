import type { PlanRequest } from "@/lib/plan-request";
import type { SpendRule } from "@/lib/plan-rules";
import { computeScore } from "@/lib/score";
import { streamRows } from "../clickhouse/select";
import type { Condition } from "../conditions/condition";
import type { Demand } from "./load-places";
import { standLocked } from "./locked-plan";
import type { Brief } from "./resolve-brief";
import { type CandidateRow, selectCandidates } from "./select-candidates";
import { applySentPlan, type Sent } from "./sent-plan";
import type { Goal, Limit, Problem } from "./solver/problem";
import { limitSpend } from "./solver/spend-limit";

/** What is needed to find a candidate's row again, and the bits of the spend rules that it meets. */
export interface Candidate {
  version: number;
  key: number;
  kind: number;
}

export interface Loaded {
  problem: Problem;
  candidates: Candidate[];
}

export const toCents = (amount: number): number => Math.floor(amount * 100 + 1e-6);

export function limitByRule(
  { bound, amount, percent = 0 }: SpendRule,
  cents: Float64Array,
  isMember: (billboard: number) => boolean,
): Limit {
  const limit = amount === undefined ? { share: percent / 100 } : { cents: toCents(amount) };
  return limitSpend(cents, isMember, { bound, ...limit });
}

/** A bonus scores as the cheapest billboard would. */
export const toScoredCost = (rate: number | null, { priced }: Brief): number | null =>
  rate === 0 ? (priced.ranges.cost?.[0] ?? 1) : rate;

function listGoals({ goal, priority = [], least, leastRules = [] }: PlanRequest): Goal[] {
  const covers = goal === "coverage" || least !== undefined || leastRules.length > 0;
  const wanted = { priority: priority.length > 0, coverage: covers, impressions: goal === "impressions" };
  return (Object.keys(wanted) as Goal[]).filter((each) => wanted[each]);
}

/** The solver's problem, among the billboards that are worth weighing. */
export async function loadCandidates(
  brief: Brief,
  demands: Demand[],
  { sent, locked }: Record<"sent" | "locked", Sent | undefined>,
  signal?: AbortSignal,
): Promise<Loaded> {
  const { request, priced } = brief;
  const { weeks, most = Number.POSITIVE_INFINITY, spendRules = [] } = request;
  const goals = listGoals(request);
  const needs = Uint8Array.from(demands, ({ wanted }) => wanted);
  const wanted = goals[0] === "impressions" ? 0 : needs.reduce((greatest, need) => Math.max(greatest, need), 1);
  const listed: Condition = { kind: "any", conditions: [sent, locked].flatMap((each) => each?.listed ?? []) };
  const { query, isComplete, cutoffs } = await selectCandidates(brief, { sent: listed, wanted }, signal);

  const placeIndex = new Map(demands.map(({ key }, index) => [key, index]));
  const candidates: Candidate[] = [];
  const [costs, reaches, scores, pinned]: [number[], number[], number[], number[]] = [[], [], [], []];
  const [starts, places]: [number[], number[]] = [[0], []];
  const [firstOffers, rivals] = [new Map<string, number>(), new Map<number, number>()];
  for await (const rows of streamRows<CandidateRow>(query, signal, 0)) {
    for (const [version, key, rate, cents, reach, radiusShare, isPin, kind, unit, served] of rows) {
      const first = firstOffers.get(unit);
      if (first !== undefined) rivals.set(first, first + 1).set(candidates.length, first + 1);
      else if (unit) firstOffers.set(unit, candidates.length);
      candidates.push({ version, key, kind });
      costs.push(cents);
      reaches.push((reach ?? 0) * weeks);
      scores.push(computeScore({ reach, cost: toScoredCost(rate, brief), radiusShare }, request, priced.ranges) ?? 0);
      pinned.push(isPin);
      for (const place of served) places.push(placeIndex.get(place) as number);
      starts.push(places.length);
    }
  }
  const units = new Uint32Array(candidates.length);
  for (const [billboard, unit] of rivals) units[billboard] = unit;
  const cents = Float64Array.from(costs);
  const problem: Problem = {
    ...{ goals, most, needs, units, isComplete, budget: toCents(request.budget), costs: cents },
    limits: spendRules.map((rule, index) =>
      limitByRule(rule, cents, (billboard) => !!((candidates[billboard] as Candidate).kind & (1 << index))),
    ),
    priority: Uint8Array.from(demands, ({ isPriority }) => Number(isPriority)),
    reaches: Float64Array.from(reaches),
    scores: Float64Array.from(scores),
    pinned: Uint8Array.from(pinned),
    starts: Uint32Array.from(starts),
    places: Uint32Array.from(places),
    omittedRatios:
      cutoffs.size > 0 ? Float64Array.from(candidates, ({ kind }) => weeks * (cutoffs.get(kind) ?? 0)) : undefined,
  };
  const revised = sent ? applySentPlan({ problem, candidates }, sent, request) : problem;
  return { candidates, problem: locked ? standLocked({ problem: revised, candidates }, locked, request) : revised };
}
