import { z } from "zod";
import { boundedText } from "./bounded-text";
import { DATASET_KINDS, type DatasetKind } from "./dataset-kind";
import { ALL_FIELDS, OFFER_FIELDS } from "./fields";
import { addressCountsSchema } from "./geocoding";
import { overtureQuerySchema } from "./overture";
import { periodSchema } from "./period";
import { authorSchema, stampSchema } from "./team";
import { termsSchema } from "./terms";

export const DEMO_NAME = "demo";
export const DEMO_BRAND = "Starblobs";

export const datasetNameSchema = z
  .string()
  .trim()
  .min(1, "A dataset needs a name.")
  .max(100, "A dataset's name has at most 100 characters.");

export const currencySchema = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^([A-Z]{3})?$/, "A currency is a three-letter code, such as USD.");

export const datasetRefSchema = z.object({
  kind: z.enum(DATASET_KINDS, "The kind must be billboards or places."),
  name: datasetNameSchema.describe("The dataset's name, or its id."),
});
export type DatasetRef = z.infer<typeof datasetRefSchema>;

export const datasetChangeSchema = datasetRefSchema.extend({
  newName: datasetNameSchema.optional(),
  currency: currencySchema.optional(),
  terms: termsSchema.optional().describe("For billboards. Those that are given change, and the others stay."),
  columnNames: z
    .record(z.string(), boundedText("A column's name", 300))
    .optional()
    .describe('By header, the name that the column shares with other datasets. "" takes it away; others stay.'),
});
export type DatasetChange = z.infer<typeof datasetChangeSchema>;

const columnTypeSchema = z.object({
  type: z.enum(["text", "number", "date"]),
  decimal: z.enum(["point", "comma"]).optional().describe("The decimal mark, where the cells show it."),
  order: z
    .enum(["day-first", "month-first", "unsettled"])
    .optional()
    .describe("Of dates such as 03/04/2027. Absent where the column has none."),
});
export type ColumnType = z.infer<typeof columnTypeSchema>;

export const datasetSchema = datasetRefSchema.extend({
  id: z.string().describe("It outlasts renames and imports, and works wherever the name does."),
  name: z.string(),
  formerNames: z.array(z.string()).describe("Searches still find it by these, unless another dataset has the name."),
  version: z.int().describe("Names one import's rows, which never change."),
  revision: z.int().describe("How many edits have been made since."),
  rows: z.int(),
  rejected: z.int().describe("Rows of its file that were not imported."),
  synthetic: z.boolean(),
  currency: z.string().describe("ISO 4217 code of the costs; empty when the file did not say."),
  source: z.string().describe("The file that it came from."),
  credit: z.string().optional().describe("Its open source and licence, to be shown wherever it is."),
  overture: overtureQuerySchema.optional().describe("What was asked of Overture, if it came from there."),
  addresses: addressCountsSchema.optional().describe("Its rows that had only an address, by what came of that."),
  extraColumns: z
    .array(z.string())
    .describe("Headers of the columns kept beside the recognised ones, in the file's order."),
  sourceColumns: z
    .array(z.string())
    .optional()
    .describe("Those of them that feed a field. They cannot be edited, and an edit of the field blanks their cells."),
  sourceRoles: z.record(z.string(), z.string()).optional().describe("By header, what each of those was taken for."),
  factors: z
    .record(z.string(), z.number())
    .optional()
    .describe("By field, how many times the file's number the stored amount is."),
  offerFields: z.array(z.enum(OFFER_FIELDS)).describe("Which of these fields some of its billboards state."),
  fieldHeaders: z
    .record(z.string(), z.string())
    .optional()
    .describe("The header of the column that each field was read from. Absent for the demo and for older imports."),
  columnTypes: z.record(z.string(), columnTypeSchema).optional().describe("By header, what each kept column holds."),
  columnNames: z
    .record(z.string(), z.string())
    .optional()
    .describe("By header, the name that the column shares with other datasets."),
  blankFields: z
    .array(z.enum(ALL_FIELDS))
    .optional()
    .describe("Fields that no imported row has, other than the vendor and the offer fields."),
  coarseCoordinates: z.int().optional().describe("Imported rows whose coordinates have at most two decimals."),
  costPeriod: periodSchema.optional().describe("What its file's rates covered."),
  terms: termsSchema.optional(),
  publishedAt: z.iso.datetime().describe("When its rows were imported."),
  publishedBy: authorSchema,
  lastEdit: stampSchema.optional().describe("Who made the latest of its edits, and when."),
});
export type Dataset = z.infer<typeof datasetSchema>;

/** "billboard" or "place". */
export const getNoun = ({ kind }: { kind: DatasetKind }): string => kind.slice(0, -1);

/** The name under which a column is one with those of other datasets: its header, unless it was given another. */
export const getCommonName = ({ columnNames = {} }: Pick<Dataset, "columnNames">, header: string): string =>
  (Object.hasOwn(columnNames, header) && columnNames[header]) || header;
