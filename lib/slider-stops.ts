import { MAX_RADIUS_M, MIN_RADIUS_M } from "./search-request";
import { METRES_IN, type UnitSystem } from "./units";

export function steps(from: number, to: number, step = 1): number[] {
  return Array.from({ length: Math.round((to - from) / step) + 1 }, (_, index) =>
    Number((from + index * step).toFixed(6)),
  );
}

/** Round numbers, spaced about evenly on a log scale. */
export const RADIUS_STOPS: Record<UnitSystem, number[]> = {
  km: [
    ...steps(MIN_RADIUS_M, 190, 10),
    ...steps(200, 475, 25),
    ...steps(500, 950, 50),
    ...steps(1000, 1900, 100),
    ...steps(2000, 4750, 250),
    ...steps(5000, 9500, 500),
    ...steps(10_000, 19_000, 1000),
    ...steps(20_000, 80_000, 5000),
  ],
  mi: [
    ...[...steps(175, 475, 25), ...steps(500, 1000, 50)].map((feet) => feet * METRES_IN.ft),
    ...[
      ...steps(0.2, 0.95, 0.05),
      ...steps(1, 1.9, 0.1),
      ...steps(2, 4.75, 0.25),
      ...steps(5, 9.5, 0.5),
      ...steps(10, 19),
      ...steps(20, MAX_RADIUS_M / METRES_IN.mi, 2.5),
    ].map((miles) => miles * METRES_IN.mi),
  ],
};
