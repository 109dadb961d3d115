export interface Weights {
  reachWeight: number;
  costWeight: number;
}

/** Null is unknown, never free. */
export interface Values {
  reach: number | null;
  cost: number | null;
}

/** The least and the most that the searched datasets hold; null where none states the value. */
export interface ValueRanges {
  reach: [number, number] | null;
  cost: [number, number] | null;
}

/** The points that reach and cost each add to a score. */
export interface ScoreParts {
  reach: number;
  cost: number;
}

/** Scaled to sum to 1, unless both are 0. */
export function scaleWeights({ reachWeight, costWeight }: Weights): Weights {
  const sum = reachWeight + costWeight || 1;
  return { reachWeight: reachWeight / sum, costWeight: costWeight / sum };
}

export function ranksByDistance({ reachWeight, costWeight }: Weights, ranges: ValueRanges): boolean {
  return reachWeight + costWeight === 0 || (!ranges.reach && !ranges.cost);
}

/**
 * `reachWeight × ln(reach) − costWeight × ln(cost)`, from 0 at the worst values in the datasets to 100
 * at the best, split by term. Null when a weighted value is unknown, or nothing is weighted.
 */
export function scoreParts(values: Values, weights: Weights, ranges: ValueRanges): ScoreParts | null {
  const { reachWeight, costWeight } = scaleWeights(weights);
  if (
    reachWeight + costWeight === 0 ||
    (reachWeight > 0 && values.reach === null) ||
    (costWeight > 0 && values.cost === null)
  ) {
    return null;
  }
  const [leastReach, mostReach] = ranges.reach ?? [1, 1];
  const [leastCost, mostCost] = ranges.cost ?? [1, 1];
  const span = reachWeight * Math.log(mostReach / leastReach) + costWeight * Math.log(mostCost / leastCost);
  if (span === 0) return { reach: 100 * reachWeight, cost: 100 * costWeight };
  return {
    reach: (100 * reachWeight * Math.log((values.reach ?? leastReach) / leastReach)) / span,
    cost: (100 * costWeight * Math.log(mostCost / (values.cost ?? mostCost))) / span,
  };
}

export function computeScore(values: Values, weights: Weights, ranges: ValueRanges): number | null {
  const parts = scoreParts(values, weights, ranges);
  // Rounded so that billboards that tie show the same score.
  return parts && Math.round((parts.reach + parts.cost) * 1e6) / 1e6;
}

/** Cost of a thousand impressions, from a four-week cost and a weekly reach. */
export function computeCpm({ reach, cost }: Values): number | null {
  return reach && cost ? (cost / (4 * reach)) * 1000 : null;
}
