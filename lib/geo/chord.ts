// The search compares chords (straight lines through the Earth). These convert to and from surface distances.

export const MEAN_EARTH_RADIUS_M = 6_371_008.8;

/** Covers the rounding of stored positions, so that a point exactly on the rim counts. */
export const RIM_TOLERANCE_M = 0.0002;

/** The longest chord between two points that are within `radiusM` of each other. */
export function chordLimitM(radiusM: number): number {
  return 2 * MEAN_EARTH_RADIUS_M * Math.sin(radiusM / (2 * MEAN_EARTH_RADIUS_M)) + RIM_TOLERANCE_M;
}

export function arcOfChordM(chordM: number): number {
  return 2 * MEAN_EARTH_RADIUS_M * Math.asin(chordM / (2 * MEAN_EARTH_RADIUS_M));
}
