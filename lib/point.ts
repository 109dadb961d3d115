import { z } from "zod";
import { boundedText } from "./bounded-text";
import { datasetRefSchema } from "./dataset";
import { latLonSchema } from "./geo/schemas";

const text = boundedText("A field", 100_000);

function amount(name: string): z.ZodNullable<z.ZodNumber> {
  const message = `The ${name} must be a number above 0, or blank for unknown.`;
  return z.number(message).min(1e-9, message).max(1e15, message).nullable();
}

const fieldsSchema = z.strictObject({
  id: text.min(1, "The id cannot be blank."),
  ...latLonSchema.shape,
  name: text,
  market: text,
  format: text,
  vendor: text,
  brand: text,
  category: text,
  reach: amount("reach"),
  cost: amount("cost"),
  extra: z.record(z.string(), text).describe("The other columns of its file, by header."),
});
const { shape } = fieldsSchema;

/** A billboard or a place. Each kind ignores the other's fields. */
export const pointSchema = fieldsSchema
  .extend({
    name: text.default(""),
    market: text.default(""),
    format: text.default(""),
    vendor: text.default(""),
    brand: text.default(""),
    category: text.default(""),
    reach: shape.reach.default(null),
    cost: shape.cost.default(null),
    extra: shape.extra.default({}),
  })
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
