import type { StoredDataset } from "../datasets/catalogue";
import type { Condition, TextColumn } from "./condition";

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
  /** A filled cell comes before every rule. */
  column?: RadiusColumn | undefined;
  /** The first that a place meets counts. */
  rules: { condition: Condition; radiusM: number }[];
}

/** A column of radii whose cells have all been found readable, among the chosen places. */
export interface RadiusColumn {
  column: TextColumn;
  /** Bare numbers, which are the quickest to read, or else the decimal mark. */
  spelling: "plain" | "point" | "comma";
  /** The metres in each word that follows a number. No word is the header's unit. */
  units: Record<string, number>;
}
