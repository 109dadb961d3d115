import type { z } from "zod";
import { Refusal } from "./refusal";
import { wellFormed } from "./well-formed";

/** Parses outside input, refusing it with the first fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return wellFormed(result.data);
  const [{ message, path } = { message: "Invalid input", path: [] }] = result.error.issues;
  // The schemas' own messages are whole sentences. Zod's need the field's name.
  throw new Refusal(message.endsWith(".") ? message : `${path.join(".") || "request"}: ${message}.`);
}
