import { z } from "zod";
import { type AmountField, FIELDS, type Field, isAmountField, mapFields } from "./fields";

export type FieldShape<Name extends Field> = {
  [Each in Name]: Each extends AmountField ? z.ZodNullable<z.ZodNumber> : z.ZodString;
};

/** The schemas of these fields in an answer. */
export function describeFields<Name extends Field>(fields: Name[]): FieldShape<Name> {
  return mapFields(fields, (field) => {
    const { description } = FIELDS[field];
    const schema = isAmountField(field) ? z.number().nullable() : z.string();
    return description ? schema.describe(description) : schema;
  }) as FieldShape<Name>;
}
