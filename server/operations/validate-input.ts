import type { Contract } from "@/lib/contracts/contract";
import { Refusal } from "@/lib/refusal";
import { validate } from "@/lib/validate";

/**
 * An unknown key is refused, since a misspelt `brands` would otherwise search every place. In a public call that holds
 * at any depth. The screen's own calls may nest a wider object, such as a billboard for a position.
 */
export function validateInput({ input: schema, docs }: Contract, given: unknown): unknown {
  const input = validate(schema, given);
  refuseDroppedKeys(given, input, docs ? Number.POSITIVE_INFINITY : 1, []);
  return input;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Zod's `strict` reaches neither nested objects nor the options of a union, so this looks for what parsing left out. */
function refuseDroppedKeys(given: unknown, parsed: unknown, depth: number, path: string[]): void {
  if (path.length >= depth || !isObject(given) || !isObject(parsed)) return;
  for (const [rawKey, value] of Object.entries(given)) {
    const key = rawKey.toWellFormed();
    if (value !== undefined && !Object.hasOwn(parsed, key))
      throw new Refusal(`${path.join(".") || "request"}: Unrecognized key: "${key}".`);
    refuseDroppedKeys(value, parsed[key], depth, [...path, key]);
  }
}
