import type { z } from "zod";
import type { Outcome } from "@/lib/refusal";
import { validate } from "@/lib/validate";
import { outcomeOf } from "./reply";

/** The body of a server action: validates its input, and returns a failure as a value. */
export function act<Schema extends z.ZodType, Value>(
  schema: Schema,
  input: unknown,
  work: (input: z.output<Schema>) => Promise<Value>,
): Promise<Outcome<Value>> {
  return outcomeOf(async () => work(validate(schema, input)));
}
