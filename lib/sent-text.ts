// The plan that a revision starts from, as an address holds it.

import { type PlanRequest, planRequestSchema } from "./plan-request";

type Sent = NonNullable<PlanRequest["from"]>;

const KEYS = ["dataset", "id", "lat", "lon", "price", "vendor", "name"] as const;
/** A longer list keeps only its datasets and ids, so that it fits in an address. */
const MAX_IN_FULL = 3000;

/** "id:revision" for a saved plan, and JSON for a list that came from a file. */
export function sentText(sent: Sent): string {
  if ("saved" in sent) return [sent.saved, sent.revision].filter(Boolean).join(":");
  const keys = sent.billboards.length > MAX_IN_FULL ? KEYS.slice(0, 2) : KEYS;
  const rows = sent.billboards.map((billboard) => {
    const cells = keys.map((key) => billboard[key]);
    return cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1);
  });
  return JSON.stringify([sent.cost, ...rows]);
}

export function parseSent(text: string): Sent | null {
  if (!text.startsWith("[")) {
    const [saved = "", revision] = text.split(":");
    return saved ? { saved, ...(revision && { revision: Number(revision) }) } : null;
  }
  const [cost, ...rows] = JSON.parse(text) as [number | null, ...unknown[][]];
  const billboards = rows.map((cells) => Object.fromEntries(KEYS.map((key, at) => [key, cells[at] ?? undefined])));
  return planRequestSchema.shape.from.safeParse({ cost: cost ?? undefined, billboards }).data ?? null;
}
