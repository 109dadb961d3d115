import { z } from "zod";
import { boundedText } from "./bounded-text";
import { datasetRefSchema } from "./dataset";
import { latLonSchema } from "./geo/schemas";

const text = boundedText("A field", 100_000).default("");

function amount(name: string): z.ZodDefault<z.ZodNullable<z.ZodNumber>> {
  const message = `The ${name} must be a number above 0, or blank for unknown.`;
  return z.number(message).min(1e-9, message).max(1e15, message).nullable().default(null);
}

/** A billboard or a place. Each kind ignores the other's fields. */
export const pointSchema = latLonSchema
  .extend({
    id: text.refine((id) => id !== "", "The id cannot be blank."),
    name: text,
    market: text,
    format: text,
    vendor: text,
    brand: text,
    category: text,
    reach: amount("reach"),
    cost: amount("cost"),
    /** The other columns of its file, by header. */
    extra: z.record(z.string(), z.string()).default({}),
  })
  .refine(({ lat, lon }) => lat !== 0 || lon !== 0, "The position 0, 0 stands for none.");

export type Point = z.infer<typeof pointSchema>;

/** A row's key means nothing in another import, so the version comes with it. */
export const pointRefSchema = datasetRefSchema.extend({
  version: z.int(),
  key: z
    .int()
    .min(0)
    .max(2 ** 32 - 1),
});
export type PointRef = z.infer<typeof pointRefSchema>;

/** With no `key` the point is added. With no `point` the row is removed. With both it is replaced. */
export const editRequestSchema = pointRefSchema.partial({ key: true }).extend({ point: pointSchema.optional() });
export type EditRequest = z.infer<typeof editRequestSchema>;
