import type { Bounds, LatLon } from "@/lib/geo/bounds";

/** A test of one row of `billboards` or `places`, as plain data. */
export type Condition =
  | { kind: "bounds"; bounds: Bounds }
  | { kind: "area"; corners: LatLon[] }
  | { kind: "not"; condition: Condition }
  | { kind: "any"; conditions: Condition[] };
