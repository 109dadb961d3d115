export interface Weights {
  reachWeight: number;
  costWeight: number;
  closenessWeight?: number | undefined;
}

/** At equal weights a billboard on the rim is worth a quarter of one at the door. */
export const CLOSENESS_SPAN = Math.log(4);

/** Null is unknown, never free. */
export interface Values {
  reach: number | null;
  cost: number | null;
  /** The least of distance ÷ radius. Absent for a billboard that is in no place's range. */
  radiusShare?: number | undefined;
}

/** The least and the most that the searched datasets hold; null where none states the value. */
export interface ValueRanges {
  reach: [number, number] | null;
  cost: [number, number] | null;
}

/** The points that each term adds to a score. */
export interface ScoreParts {
  reach: number;
  cost: number;
  closeness: number;
}

/** Scaled to sum to 1, unless all are 0. */
export function scaleWeights({ reachWeight, costWeight, closenessWeight = 0 }: Weights): Record<keyof Weights, number> {
  const sum = reachWeight + costWeight + closenessWeight || 1;
  return { reachWeight: reachWeight / sum, costWeight: costWeight / sum, closenessWeight: closenessWeight / sum };
}

export function ranksByDistance({ reachWeight, costWeight, closenessWeight }: Weights, ranges: ValueRanges): boolean {
  return !closenessWeight && (reachWeight + costWeight === 0 || (!ranges.reach && !ranges.cost));
}

/**
 * `reachWeight × ln(reach) − costWeight × ln(cost) − closenessWeight × ln(4) × radiusShare`, from 0 at the worst
 * values in the datasets to 100 at the best, split by term. Null when a weighted value is unknown, or nothing is weighted.
 */
export function scoreParts(values: Values, weights: Weights, ranges: ValueRanges): ScoreParts | null {
  const { reachWeight, costWeight, closenessWeight } = scaleWeights(weights);
  if (
    reachWeight + costWeight + closenessWeight === 0 ||
    (reachWeight > 0 && values.reach === null) ||
    (costWeight > 0 && values.cost === null) ||
    (closenessWeight > 0 && values.radiusShare === undefined)
  ) {
    return null;
  }
  const [leastReach, mostReach] = ranges.reach ?? [1, 1];
  const [leastCost, mostCost] = ranges.cost ?? [1, 1];
  const span =
    reachWeight * Math.log(mostReach / leastReach) +
    costWeight * Math.log(mostCost / leastCost) +
    closenessWeight * CLOSENESS_SPAN;
  if (span === 0) return { reach: 100 * reachWeight, cost: 100 * costWeight, closeness: 0 };
  return {
    reach: (100 * reachWeight * Math.log((values.reach ?? leastReach) / leastReach)) / span,
    cost: (100 * costWeight * Math.log(mostCost / (values.cost ?? mostCost))) / span,
    closeness: (100 * closenessWeight * CLOSENESS_SPAN * (1 - (values.radiusShare ?? 1))) / span,
  };
}

/** To one decimal, so that they add up to the score as it is shown. A part of 0 stays 0. */
export function roundParts({ reach, cost, closeness }: ScoreParts): ScoreParts {
  const toTenths = (points: number): number => Math.round(10 * Number(points.toFixed(1)));
  const [first, both, all] = [toTenths(reach), toTenths(reach + cost), toTenths(reach + cost + closeness)];
  return { reach: first / 10, cost: (both - first) / 10, closeness: (all - both) / 10 };
}

export function computeScore(values: Values, weights: Weights, ranges: ValueRanges): number | null {
  const parts = scoreParts(values, weights, ranges);
  // Rounded so that billboards that tie show the same score.
  return parts && Math.round((parts.reach + parts.cost + parts.closeness) * 1e6) / 1e6;
}

/** Cost of a thousand impressions, from a four-week cost and a weekly reach. */
export function computeCpm({ reach, cost }: Values): number | null {
  return reach && cost ? (cost / (4 * reach)) * 1000 : null;
}
