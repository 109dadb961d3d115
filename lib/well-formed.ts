/** Plain data with each half of a surrogate pair, as in an emoji cut in two, made a replacement mark. UTF-8 cannot hold one. */
export function wellFormed<Value>(value: Value): Value {
  if (typeof value === "string") return value.toWellFormed() as Value;
  if (Array.isArray(value)) return value.map(wellFormed) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(wellFormed(Object.entries(value))) as Value;
}

/** The start of a text, never ending in half an emoji. */
export const truncate = (text: string, length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
