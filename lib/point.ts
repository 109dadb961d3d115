import { z } from "zod";
import { readAvailability, writeAvailability } from "./availability";
import { boundedText } from "./bounded-text";
import { datasetRefSchema } from "./dataset";
import type { FieldShape } from "./field-schemas";
import { ALL_FIELDS, type AmountField, BLANK_FIELDS, FIELDS, type Field, isAmountField, mapFields } from "./fields";
import { latLonSchema } from "./geo/schemas";

const text = boundedText("A field", 100_000);

function amount(field: AmountField): z.ZodNullable<z.ZodNumber> {
  // Production can be free, but a reach or a rate of 0 stands for unknown.
  const least = field === "setupCost" ? 0 : 1e-9;
  const message = `The ${FIELDS[field].label.toLowerCase()} must be a number ${least ? "above" : "from"} 0, or blank for unknown.`;
  return z.number(message).min(least, message).max(1e15, message).nullable();
}

const dates = text
  .refine(
    (value) => value === "" || readAvailability(value),
    'The availability is written as 2027-03-01/2027-04-25, with ".." for an open end and commas between ranges, or as "none".',
  )
  .overwrite((value) => {
    const ranges = readAvailability(value);
    return ranges ? writeAvailability(ranges) : value;
  });

const values = mapFields(ALL_FIELDS, (field) =>
  isAmountField(field) ? amount(field) : FIELDS[field].type === "dates" ? dates : text,
) as FieldShape<Field>;

const fieldsSchema = z.strictObject({
  ...latLonSchema.shape,
  ...values,
  id: text.min(1, "The id cannot be blank."),
  extra: z.record(z.string(), text).describe("The other columns of its file, by header."),
});
const { shape } = fieldsSchema;

const blankIfAbsent = mapFields(ALL_FIELDS, (field) => (values[field] as z.ZodType).default(BLANK_FIELDS[field])) as {
  [Name in Field]: z.ZodDefault<FieldShape<Field>[Name]>;
};

/** A billboard or a place. Each kind ignores the other's fields. */
export const pointSchema = fieldsSchema
  .extend({ ...blankIfAbsent, id: shape.id, extra: shape.extra.default({}) })
  .refine(({ lat, lon }) => lat !== 0 || lon !== 0, "The position 0, 0 stands for none.");
export type Point = z.infer<typeof pointSchema>;

const inDatasetSchema = datasetRefSchema.extend({
  version: z.int().optional().describe("The dataset's version, to be refused if it has been imported again."),
});

export const newPointSchema = inDatasetSchema.extend({ point: pointSchema });
export type NewPoint = z.infer<typeof newPointSchema>;

export const pointRefSchema = inDatasetSchema.extend({
  id: shape.id.optional().describe("The point's id."),
  key: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .optional()
    .describe(
      "In place of an id that several rows share. It means nothing in another import, so it needs the version.",
    ),
});
export type PointRef = z.infer<typeof pointRefSchema>;

export const pointChangeSchema = pointRefSchema.extend({
  point: fieldsSchema
    .partial()
    .describe("The fields to change. With no other id or key given, its id names the point."),
});
export type PointChange = z.infer<typeof pointChangeSchema>;
