import { isRefusal, Refusal } from "@/lib/refusal";

/** Gives a chunk to a parser or a tokenizer. */
export function feedJson(parser: { write(text: string): void }, text: string): void {
  try {
    // GeoJSON sequences start each record with U+001E.
    parser.write(text.replaceAll("\x1e", ""));
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw new Refusal(`The file is not valid JSON: ${(error as Error).message.slice(0, 120)}.`);
  }
}
