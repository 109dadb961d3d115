import { z } from "zod";
import { boundedText } from "./bounded-text";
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

export function countDays(period: Period): number {
  return (Number.parseInt(period, 10) || 1) * UNIT_DAYS[period.replace(/^\d+|s$/g, "") as keyof typeof UNIT_DAYS];
}

export const periodSchema = z
  .string()
  .regex(
    /^(day|week|month|year|[1-9]\d?(days|weeks|months))$/,
    "A period is day, week, month or year, or several, as in 10days, 4weeks or 3months.",
  ) as z.ZodType<Period, string>;

export const fieldSchema = z.enum(ALL_FIELDS);

/** How to read a file. Whatever is absent is recognised from the file itself. */
export const readOptionsSchema = z.object({
  kind: datasetRefSchema.shape.kind,
  sheet: z.string().optional().describe("A workbook's sheet, by name or number."),
  encoding: z.string().optional().describe("The text's encoding, if it is recognised wrongly."),
  /** A header, a column's number from 1, or "" for no column. */
  map: z.partialRecord(fieldSchema, z.string(), `--map takes the fields ${ALL_FIELDS.join(", ")}.`).default({}),
  brand: boundedText("A brand", 1000).optional().describe("Given to places whose row names no brand."),
  currency: currencySchema.optional(),
  order: z
    .enum(["lat-lon", "lon-lat"], "The order is lat-lon or lon-lat.")
    .optional()
    .describe("The order inside a cell that holds both coordinates."),
  decimal: z
    .enum(["point", "comma"], "The decimal mark is point or comma.")
    .optional()
    .describe("The decimal mark, where 1,250 could be read either way."),
  reachPeriod: periodSchema.optional().describe("What the file's reach covers, such as day, week, 4weeks or month."),
  costPeriod: periodSchema.optional().describe("What the file's cost covers."),
});

export const importOptionsSchema = readOptionsSchema.extend({ name: datasetNameSchema });

export type ReadOptions = z.infer<typeof readOptionsSchema>;
export type ImportOptions = z.infer<typeof importOptionsSchema>;
