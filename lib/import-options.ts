import { z } from "zod";
import { currencySchema, type DatasetKind, datasetNameSchema, datasetRefSchema } from "./dataset";

export const POSITION_FIELDS = ["lat", "lon", "point"] as const;
const SHARED_FIELDS = ["id", "name", "market"] as const;
const BILLBOARD_FIELDS = ["reach", "cost", "format", "vendor"] as const;
const PLACE_FIELDS = ["brand", "category"] as const;
const ALL_FIELDS = [...POSITION_FIELDS, ...SHARED_FIELDS, ...BILLBOARD_FIELDS, ...PLACE_FIELDS] as const;

export type Field = (typeof ALL_FIELDS)[number];

export const FIELDS: Record<DatasetKind, Field[]> = {
  billboards: [...POSITION_FIELDS, ...SHARED_FIELDS, ...BILLBOARD_FIELDS],
  places: [...POSITION_FIELDS, ...SHARED_FIELDS, ...PLACE_FIELDS],
};

export const PERIOD_DAYS = { day: 1, week: 7, "2weeks": 14, "4weeks": 28, month: 365.25 / 12, year: 365.25 };
export type Period = keyof typeof PERIOD_DAYS | `${number}weeks`;

export function daysOf(period: Period): number {
  return period in PERIOD_DAYS ? PERIOD_DAYS[period as keyof typeof PERIOD_DAYS] : 7 * Number.parseInt(period, 10);
}

const periodSchema = z.custom<Period>(
  (value) => typeof value === "string" && /^(day|week|month|year|[1-9]\d?weeks)$/.test(value),
  "A period is day, week, month, year or a number of weeks, such as 4weeks.",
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
  decimal: z.enum(["point", "comma"], "The decimal mark is point or comma.").optional(),
  reachPeriod: periodSchema.optional(),
  costPeriod: periodSchema.optional(),
});

export const importOptionsSchema = readOptionsSchema.extend({ name: datasetNameSchema });

export type ReadOptions = z.infer<typeof readOptionsSchema>;
export type ImportOptions = z.infer<typeof importOptionsSchema>;
