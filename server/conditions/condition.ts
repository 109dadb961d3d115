import type { Bounds, LatLon } from "@/lib/geo/bounds";

export type TextField = "id" | "name" | "market" | "format" | "vendor" | "brand" | "category";
export type NumberField = "reach" | "cost" | "lat" | "lon";

/** Where a column's text is stored: in a field, or under its header in `extra`. */
export type TextColumn = { field: TextField } | { header: string };

export interface NamedVersion {
  version: number;
  name: string;
}

type Bound = ">=" | "<=";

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
  | { kind: "number"; field: NumberField; operator: Bound | "="; value: number }
  | { kind: "written-number"; column: TextColumn; decimalComma: boolean; operator: Bound; value: number }
  | { kind: "written-date"; column: TextColumn; monthFirst: boolean; operator: Bound; date: string }
  | { kind: "known"; field: NumberField }
  /** Places of any of these brands, or of any brand if there are none. */
  | { kind: "group"; brandKeys: string[]; categoryKey?: string | undefined }
  | { kind: "equals"; field: "market" | "vendor"; value: string }
  /** Each is a bare id, or "dataset/id". */
  | { kind: "ids"; ids: string[]; datasets: NamedVersion[] }
  | { kind: "priced" }
  | { kind: "reach-per-price"; least: number; prices: { id: string; price: number }[]; datasets: NamedVersion[] }
  | { kind: "sample"; oneIn: number }
  | { kind: "rows"; rows: { version: number; key: number }[] };

export const ALWAYS: Condition = { kind: "all", conditions: [] };
export const NEVER: Condition = { kind: "any", conditions: [] };
