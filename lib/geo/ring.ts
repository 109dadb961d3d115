/** The H3 cells within `k` steps of a place's cell. */
export interface Ring {
  resolution: number;
  k: number;
}

export const MIN_RESOLUTION = 3;
export const MAX_RESOLUTION = 10;
export const RESOLUTIONS = [3, 4, 5, 6, 7, 8, 9, 10];

/** Worldwide extremes by resolution, in metres. H3's published edge length is only an average. */
const SHORTEST_EDGE_M = [49_224, 19_491, 6930, 2770, 987, 395, 140, 56];
const LONGEST_EDGE_M = [75_858, 28_674, 10_838, 4097, 1549, 586, 222, 85];

/** The margins cover the grid's distortion, which is worst round pentagons. */
const shortestEdgeM = (resolution: number): number =>
  0.95 * (SHORTEST_EDGE_M[resolution - MIN_RESOLUTION] ?? Number.NaN);
const longestEdgeM = (resolution: number): number => 1.01 * (LONGEST_EDGE_M[resolution - MIN_RESOLUTION] ?? Number.NaN);

/** The finest cells hold a billboard or two each, so a wide ring of them costs more than it prunes. */
const AUTOMATIC_MAX_K = [4, 4, 4, 4, 4, 4, 2, 1];

/** The radius that the ring is sure to cover, from any point in its centre cell, anywhere on Earth. */
export function heldRadiusM({ resolution, k }: Ring): number {
  return Math.max(0, (1.5 * k - 0.5) * shortestEdgeM(resolution));
}

/** The farthest that any point of the ring can be from a point in its centre cell, anywhere on Earth. */
export function farthestM({ resolution, k }: Ring): number {
  return (Math.sqrt(3) * k + 2) * longestEdgeM(resolution);
}

export function holdsCircle(ring: Ring, radiusM: number): boolean {
  return heldRadiusM(ring) >= radiusM;
}

export function smallestSafeK(resolution: number, radiusM: number): number {
  return Math.ceil((radiusM / shortestEdgeM(resolution) + 0.5) / 1.5);
}

/** The finest resolution at which a small k covers the radius, or else the coarsest, with the k that it needs. */
export function automaticRing(radiusM: number): Ring {
  const isNarrow = (r: number): boolean => smallestSafeK(r, radiusM) <= (AUTOMATIC_MAX_K[r - MIN_RESOLUTION] ?? 0);
  const resolution = RESOLUTIONS.findLast(isNarrow) ?? MIN_RESOLUTION;
  return { resolution, k: smallestSafeK(resolution, radiusM) };
}

/** The coarsest resolution whose cell lies wholly inside the circle round any of its points. */
export function innerResolution(radiusM: number): number | undefined {
  return RESOLUTIONS.find((resolution) => farthestM({ resolution, k: 0 }) <= radiusM);
}

/** An upper bound: a ring round a pentagon has fewer cells. */
export function ringSize(k: number): number {
  return 3 * k * (k + 1) + 1;
}

export const MAX_K = 150;
/** Places × cells in a ring. At worst they are all in memory at once, in about 1 GB. */
const MAX_RING_CELLS = 25_000_000;

export function ringFits(k: number, places: number): boolean {
  return k <= MAX_K && places * ringSize(k) <= MAX_RING_CELLS;
}

/**
 * How far a cell's descendants can stick out of its hexagon, in edges. One generation's outline strays
 * sin(19.1°) ÷ √7 = 0.124 of an edge, and each next one 1 ÷ √7 as much, which sums to under 0.2.
 */
const OVERHANG = 0.2;
const overhangM = (resolution: number): number => OVERHANG * longestEdgeM(resolution);

/** A tree has a node for every occupied cell down to here, so a search can enter it at any of these. */
export const FINEST_ROOT = 8;

/** The radius within which a ring is sure to hold the ancestor of every point's finest cell. */
export const heldRootsM = (ring: Ring): number => heldRadiusM(ring) - overhangM(ring.resolution);

/** The ring at which a search enters a tree of cells. A wider ring of finer cells costs more than a step down. */
export function rootRing(radiusM: number, maxK = 2): Ring {
  const resolution =
    RESOLUTIONS.findLast((r) => r <= FINEST_ROOT && heldRootsM({ resolution: r, k: maxK }) >= radiusM) ??
    MIN_RESOLUTION;
  return ringOfRoots(resolution, radiusM);
}

export function ringOfRoots(resolution: number, radiusM: number): Ring {
  return { resolution, k: smallestSafeK(resolution, radiusM + overhangM(resolution)) };
}
