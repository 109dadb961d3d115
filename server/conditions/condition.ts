import type { AmountField, TextField } from "@/lib/fields";
import type { Bounds, LatLon } from "@/lib/geo/bounds";
import type { Edge } from "@/lib/locate-column";

export type NumberField = AmountField | "lat" | "lon";

/** The first or the last day of the availability. */
export interface FreeDay {
  edge: Edge;
  /** "Booked until" names the day before the first. */
  daysBefore: number;
  /** The header whose cell, such as "Now" or "TBD", shows where there is no such day. */
  kept?: string | undefined;
}

/** Where a column's text is stored: in a field, in part of one, or under its header in `extra`. */
export type TextColumn = { field: TextField } | FreeDay | { header: string };

export interface NamedVersion {
  version: number;
  name: string;
}

type Operator = ">=" | "<=" | "=";

/** A filter that compares numbers or dates, with its value as it was typed. */
export interface Comparison {
  column: string;
  operator: Operator;
  value: string;
}

/** What a plan pays for each row. */
export interface Pricing {
  prices: { id: string; price: number }[];
  datasets: (NamedVersion & { billedWeeks: number; setupByFormat: { format: string; cost: number }[] })[];
}

/** A test of one row of `billboards` or `places`, as plain data. An unknown or unreadable value meets no bound. */
export type Condition =
  | { kind: "bounds"; bounds: Bounds }
  | { kind: "area"; corners: LatLon[] }
  | { kind: "not"; condition: Condition }
  | { kind: "any"; conditions: Condition[] }
  | { kind: "all"; conditions: Condition[] }
  | { kind: "versions"; versions: number[] }
  /** One of the values, in any letter case. */
  | { kind: "text"; column: TextColumn; values: string[] }
  | { kind: "number"; field: NumberField; operator: Operator; value: number }
  | { kind: "written-number"; column: TextColumn; decimalComma: boolean; operator: Operator; value: number }
  /** One of the cells, with or without a time after it. */
  | { kind: "written-date"; column: TextColumn; cells: string[] }
  /** The availability has no first day, or no last. */
  | { kind: "open-ended"; edge: Edge }
  | { kind: "known"; field: NumberField }
  /** Places of any of these brands, or of any brand if there are none. */
  | { kind: "group"; brandKeys: string[]; categoryKeys?: string[] | undefined }
  | { kind: "equals"; field: "market" | "vendor" | "format"; value: string }
  /** Billboards with each of the words, which are in lower case, in some text. */
  | { kind: "contains"; words: string[] }
  /** Each is a bare id, or "dataset/id". */
  | { kind: "ids"; ids: string[]; datasets: NamedVersion[] }
  /** Free on every day from the first to the last, or with no dates stated. */
  | { kind: "free"; from: string; to: string }
  | { kind: "reach-per-price"; least: number; pricing: Pricing }
  | { kind: "sample"; oneIn: number }
  | { kind: "rows"; rows: { version: number; key: number }[] };

export const ALWAYS: Condition = { kind: "all", conditions: [] };
export const NEVER: Condition = { kind: "any", conditions: [] };
