import { z } from "zod";
import { currencySchema, type DatasetKind, datasetNameSchema, datasetRefSchema } from "./dataset";

const POSITION_FIELDS = ["lat", "lon", "point"] as const;
const SHARED_FIELDS = ["id", "name", "market"] as const;
const BILLBOARD_FIELDS = ["reach", "cost", "format", "vendor"] as const;
const PLACE_FIELDS = ["brand", "category"] as const;
const ALL_FIELDS = [...POSITION_FIELDS, ...SHARED_FIELDS, ...BILLBOARD_FIELDS, ...PLACE_FIELDS] as const;

export type Field = (typeof ALL_FIELDS)[number];

export const FIELDS: Record<DatasetKind, Field[]> = {
  billboards: [...POSITION_FIELDS, ...SHARED_FIELDS, ...BILLBOARD_FIELDS],
  places: [...POSITION_FIELDS, ...SHARED_FIELDS, ...PLACE_FIELDS],
};

const UNIT_DAYS = { day: 1, week: 7, month: 365.25 / 12, year: 365.25 };
export type Period = keyof typeof UNIT_DAYS | `${number}${"days" | "weeks" | "months"}`;

export function daysOf(period: Period): number {
  return (Number.parseInt(period, 10) || 1) * UNIT_DAYS[period.replace(/^\d+|s$/g, "") as keyof typeof UNIT_DAYS];
}

const periodSchema = z.custom<Period>(
  (value) => typeof value === "string" && /^(day|week|month|year|[1-9]\d?(days|weeks|months))$/.test(value),
  "A period is day, week, month or year, or several, as in 10days, 4weeks or 3months.",
);

/** How to read a file. Whatever is absent is recognised from the file itself. */
export const readOptionsSchema = z.object({
  kind: datasetRefSchema.shape.kind,
  sheet: z.string().optional(),
  encoding: z.string().optional(),
  /** A header, a column's number from 1, or "" for no column. */
  map: z.partialRecord(z.enum(ALL_FIELDS), z.string(), `--map takes the fields ${ALL_FIELDS.join(", ")}.`).default({}),
  /** Given to places whose row names no brand. */
  brand: z.string().trim().max(1000).optional(),
  currency: currencySchema.optional(),
  /** The order inside a cell that holds both coordinates. */
  order: z.enum(["lat-lon", "lon-lat"], "The order is lat-lon or lon-lat.").optional(),
  decimal: z.enum(["point", "comma"], "The decimal mark is point or comma.").optional(),
  reachPeriod: periodSchema.optional(),
  costPeriod: periodSchema.optional(),
});

export const importOptionsSchema = readOptionsSchema.extend({ name: datasetNameSchema });

export type ReadOptions = z.infer<typeof readOptionsSchema>;
export type ImportOptions = z.infer<typeof importOptionsSchema>;
