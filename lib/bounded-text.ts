import { z } from "zod";
import { formatCount } from "./format";

/** Trimmed text, refused past `length` characters with a sentence that begins with `subject`. */
export function boundedText(subject: string, length: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(length, `${subject} has at most ${formatCount(length)} characters.`);
}

export const labelSchema = boundedText("A brand or category", 1000).min(1, "A brand or category cannot be blank.");
