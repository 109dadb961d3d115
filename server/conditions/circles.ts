import type { StoredDataset } from "../datasets/catalogue";
import type { Condition } from "./condition";

/** The chosen places, each with its radius, as plain data. */
export interface Circles {
  placeSet: StoredDataset;
  /** A place is chosen only if it meets all of these. */
  conditions: Condition[];
  count: number;
  /** The radius of a place that has none of its own. */
  radiusM: number;
  /** Absent when every place takes `radiusM`. */
  ownRadii?: OwnRadii | undefined;
  /** No place's radius is larger. */
  widestM: number;
  /** The root mean square of the radii, so that `count × meanM²` goes with the circles' area. */
  meanM: number;
}

export interface OwnRadii {
  rules: { condition: Condition; radiusM: number }[];
}
