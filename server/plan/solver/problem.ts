/** A choice of billboards, in flat arrays that pass cheaply to a worker. Money is in whole cents. */
export interface Problem {
  goal: "coverage" | "impressions";
  budget: number;
  placeCount: number;
  /** How many chosen billboards a place needs to count as covered. */
  least: number;
  most: number;
  /** Under the goal of impressions, cover as many places as possible first. */
  coversFirst: boolean;
  costs: Float64Array;
  reaches: Float64Array;
  scores: Float64Array;
  pinned: Uint8Array;
  /** Billboard `b` serves `places[starts[b]]` up to `places[starts[b + 1]]`. */
  starts: Uint32Array;
  places: Uint32Array;
  /** An upper bound on the reach per cent of the candidates that were left out, or 0 if none was. */
  omittedRatio: number;
}

export interface Solution {
  chosen: number[];
  bound: number;
  method: "highs" | "heuristic";
  curve: { budget: number; covered: number }[];
}

export function getServedPlaces({ starts, places }: Problem, billboard: number): Uint32Array {
  return places.subarray(starts[billboard], starts[billboard + 1]);
}

/** The most billboards that each place may have. Pinned billboards are bought even if they exceed it. */
export function computeCaps(problem: Problem): Float64Array {
  const pins = new Float64Array(problem.placeCount);
  problem.pinned.forEach((isPinned, billboard) => {
    if (isPinned) for (const place of getServedPlaces(problem, billboard)) pins[place] = (pins[place] as number) + 1;
  });
  return pins.map((count) => Math.max(count, problem.most));
}
