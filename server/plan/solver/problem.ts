/** A choice of billboards, in flat arrays that pass cheaply to a worker. Money is in whole cents. */
export interface Problem {
  /** What a plan is judged by, in order, before its changes, its cost and its scores. */
  goals: Goal[];
  budget: number;
  /** The spend rules, and a revision's limit on new billboards. */
  limits: Limit[];
  /** By place, how many chosen billboards it needs to count as covered. */
  needs: Uint8Array;
  priority: Uint8Array;
  most: number;
  costs: Float64Array;
  reaches: Float64Array;
  scores: Float64Array;
  pinned: Uint8Array;
  /** Offers of one billboard share a number above 0, and at most one of them is bought. */
  units: Uint32Array;
  /** In a revision, each billboard's `STANDING`. */
  standings?: Uint8Array | undefined;
  /** For a locked plan that fits its brief, all that must be bought, pins too, and whether nothing else may be. */
  forced?: { bought: Uint8Array; isWhole: boolean } | undefined;
  /** Billboard `b` serves `places[starts[b]]` up to `places[starts[b + 1]]`, in rising order. */
  starts: Uint32Array;
  places: Uint32Array;
  /** False if the best plan may need a billboard that was left out. Those cost more than one that is here. */
  isComplete: boolean;
  /** Where poor buys were left out: by billboard, the most reach per cent that any of its kind had. */
  omittedRatios?: Float64Array | undefined;
}

export type Goal = "priority" | "coverage" | "impressions";

/** A held billboard is dropped only if it must be, and an approved one last of all. */
export const STANDING = { new: 0, sent: 1, held: 2, approved: 3 };

/** The chosen billboards' weights sum to at most `most`. They are whole numbers, so the test is exact. */
export interface Limit {
  weights: Float64Array;
  most: number;
  /** About how many cents a weight of 1 stands for. */
  cents: number;
}

/** How far the search for a plan goes: to a first good one, or to the best that can be found. */
export type Effort = "quick" | "full";

export interface Solution {
  chosen: number[];
  /** On the last goal, among plans that do as well on the earlier ones. */
  bound: number;
  /** The first goal that is not proven, and the share by which it may be short. */
  gap?: { goal: Goal; share: number } | undefined;
  method: "highs" | "heuristic";
  /** False if more effort could give a better plan. */
  isFinal: boolean;
  curve: { budget: number; covered: number }[];
}

/** The limits, by index, that no plan was found to keep together. */
export interface Conflict {
  conflict: number[];
}

export function getServedPlaces({ starts, places }: Problem, billboard: number): Uint32Array {
  return places.subarray(starts[billboard], starts[billboard + 1]);
}

export const listBillboards = ({ costs }: Problem): number[] => Array.from(costs.keys());

/** The budget first. */
export const listLimits = ({ costs, budget, limits }: Problem): Limit[] => [
  { weights: costs, most: budget, cents: 1 },
  ...limits,
];

/** The most billboards that each place may have. Pinned billboards are bought even if they exceed it. */
export function computeCaps(problem: Problem): Float64Array {
  const pins = new Float64Array(problem.needs.length);
  if (problem.most === Number.POSITIVE_INFINITY) return pins.fill(problem.most);
  problem.pinned.forEach((isPinned, billboard) => {
    if (isPinned) for (const place of getServedPlaces(problem, billboard)) pins[place] = (pins[place] as number) + 1;
  });
  return pins.map((count) => Math.max(count, problem.most));
}

/** By place, those of the billboards that serve it. */
export function listServers(problem: Problem, billboards: Iterable<number>): number[][] {
  const servers = Array.from(problem.needs, (): number[] => []);
  for (const billboard of billboards)
    for (const place of getServedPlaces(problem, billboard)) servers[place]?.push(billboard);
  return servers;
}

/** By place, how many billboards in range could be bought together. */
export function countOffers({ needs, starts, places, units }: Problem): Uint32Array {
  const counts = new Uint32Array(needs.length);
  const seen = new Set<number>();
  units.forEach((unit, billboard) => {
    for (let at = starts[billboard] as number, end = starts[billboard + 1] as number; at < end; at++) {
      const place = places[at] as number;
      const count = counts[place] as number;
      // Past its need, the count no longer matters.
      if (count >= (needs[place] as number) || (unit && seen.has(unit * needs.length + place))) continue;
      if (unit) seen.add(unit * needs.length + place);
      counts[place] = count + 1;
    }
  });
  return counts;
}

/** The same problem among some of its billboards, which are numbered afresh. */
export function restrict(problem: Problem, kept: number[]): Problem {
  const pick = <Values extends Float64Array | Uint32Array | Uint8Array>(values: Values): Values =>
    values.slice(0, kept.length).map((_, index) => values[kept[index] as number] as number) as Values;
  const starts = new Uint32Array(kept.length + 1);
  const served = kept.map((billboard) => getServedPlaces(problem, billboard));
  for (const [index, { length }] of served.entries()) starts[index + 1] = (starts[index] as number) + length;
  const places = new Uint32Array(starts.at(-1) as number);
  for (const [index, own] of served.entries()) places.set(own, starts[index]);
  return {
    ...problem,
    ...{ starts, places, costs: pick(problem.costs), reaches: pick(problem.reaches), scores: pick(problem.scores) },
    ...{ pinned: pick(problem.pinned), units: pick(problem.units) },
    limits: problem.limits.map((limit) => ({ ...limit, weights: pick(limit.weights) })),
    standings: problem.standings && pick(problem.standings),
    omittedRatios: problem.omittedRatios && pick(problem.omittedRatios),
  };
}
