import { truncate } from "@/lib/well-formed";

/** Counts code points: an emoji is one character, though it adds two to a string's length. */
export function isLongerThan(text: string, characters: number): boolean {
  if (text.length <= characters) return false;
  let count = 0;
  for (let at = 0; at < text.length && count <= characters; count++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return count > characters;
}

/** Ends in "…" if it was cut, and never in half an emoji. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${truncate(text, length - 1)}…`;
}
