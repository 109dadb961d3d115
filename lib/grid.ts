// The grid is a view of a search's matches or of a plan. Nothing here changes an answer.

import { z } from "zod";
import { boundedText } from "./bounded-text";
import { type BillboardField, FIELDS_BY_KIND } from "./fields";
import { formatCount } from "./format";
import { type PlannedBillboard, planSourceSchema } from "./plan";
import { offsetSchema, questionSchema, searchRequestSchema } from "./search-request";
import type { Billboard, RankedBillboard } from "./search-result";

export const GRID_PAGE = 100;
/** As many as a plan can pin, ban or reprice. */
export const MAX_SELECTED = 3000;
export const TOO_MANY_SELECTED = `At most ${formatCount(MAX_SELECTED)} billboards can be selected at once. For more, use a filter.`;
export const MAX_GROUPS = 1000;

export const GROUPINGS = ["market", "vendor", "format"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** The find box looks in these, and in the file's other columns. */
export const FOUND_FIELDS = ["id", "name", "format", "vendor", "market", "unit", "size"] as const;

export const listSoughtWords = (text: string): string[] =>
  [...new Set(text.toLowerCase().split(/\s+/))].filter(Boolean);

const STREET_WORDS = [
  ["avenue", "ave"],
  ["street", "st"],
  ["road", "rd"],
  ["boulevard", "blvd"],
  ["drive", "dr"],
  ["highway", "hwy"],
  ["north", "n"],
  ["south", "s"],
  ["east", "e"],
  ["west", "w"],
];

/**
 * What finds a word that is typed among others, in text of lower case: a number whole, and a street's word in either
 * spelling. Undefined where any text that contains it will do. JavaScript and ClickHouse both read the pattern.
 */
export function toWordPattern(word: string, words: string[]): string | undefined {
  if (words.length === 1) return undefined;
  if (/^\d+$/.test(word)) return `(^|[^0-9])${word}([^0-9]|$)`;
  const [long, short] = STREET_WORDS.find((pair) => pair.includes(word)) ?? [];
  return long && (word === long ? `${long}|\\b${short}\\b` : `${long}|${short}`);
}

const DERIVED_COLUMNS = ["rank", "score", "dataset", "cpm", "distanceM", "nearestPlaceName", "lat", "lon"] as const;
/** A search has none of these, and takes them for its rank. */
const PLAN_COLUMNS = ["price", "impressions", "serves", "isPinned"] as const;

const sortSchema = z.object({
  column: z.union([
    z.enum([...DERIVED_COLUMNS, ...PLAN_COLUMNS, ...(FIELDS_BY_KIND.billboards as BillboardField[])]),
    z.object({ header: boundedText("A column's header", 300) }),
  ]),
  isDescending: z.boolean().default(false),
});
/** Blank and unknown values come last, either way. */
export type GridSort = z.infer<typeof sortSchema>;

const gridSourceSchema = z.union([
  z.object({ search: searchRequestSchema.omit({ limit: true, offset: true }) }),
  z.object({ plan: planSourceSchema }),
]);
export type GridSource = z.infer<typeof gridSourceSchema>;

export const gridViewSchema = z.object({
  source: gridSourceSchema,
  /** Each of its words must be in some text of the row, in any letter case. */
  find: boundedText("The text to find", 200).default(""),
  /** Only the rows of one subtotal. */
  group: z.object({ by: z.enum(GROUPINGS), label: boundedText("A group's label", 100_000) }).optional(),
});
export type GridView = z.infer<typeof gridViewSchema>;

export const gridPageRequestSchema = gridViewSchema.extend({
  sort: sortSchema.default({ column: "rank", isDescending: false }),
  offset: offsetSchema,
});
export type GridPageRequest = z.infer<typeof gridPageRequestSchema>;

export const gridSubtotalsRequestSchema = gridViewSchema.extend({ by: z.enum(GROUPINGS).optional() });
export type GridSubtotalsRequest = z.infer<typeof gridSubtotalsRequestSchema>;

export const gridSelectionRequestSchema = gridPageRequestSchema.extend({
  /** A lasso's corners. */
  area: questionSchema.shape.area,
  /** With `offset` and `sort`, a run of rows. Absent for all of them. */
  count: z.int().min(1).optional(),
});
export type GridSelectionRequest = z.infer<typeof gridSelectionRequestSchema>;

/** `rank` is its place in the whole ranking, or its number in the plan, however the grid is sorted or narrowed. */
export type GridRow = RankedBillboard &
  Pick<PlannedBillboard, "extra"> &
  Partial<PlannedBillboard> & {
    /** In a plan, of its whole price. */
    cpm: number | null;
    /** In a plan, over all of its weeks. */
    impressions?: number | null;
  };

/** For matches, `spend` is of four weeks and `impressions` of one. For a plan, both are of the whole flight. */
export interface Subtotal {
  billboards: number;
  spend: number | null;
  impressions: number | null;
  /** Over the billboards that state both. */
  cpm: number | null;
}

export interface GridSubtotals {
  total: Subtotal;
  /** The largest by spend. A blank label holds the billboards that state none. */
  groups: (Subtotal & { label: string })[];
  groupCount: number;
}

export type SelectedBillboard = Pick<Billboard, "dataset" | "key" | "id" | "lat" | "lon" | "cost" | "reach">;
