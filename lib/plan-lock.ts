// A swap locks a plan: its request then lists its billboards, so that solving it again moves none of them.

import { z } from "zod";
import { MAX_SENT, sentBillboardSchema } from "./plan-revision";

export const goalSchema = z.enum(["coverage", "impressions"], "The goal is coverage or impressions.");

const lockedBillboardSchema = sentBillboardSchema.pick({ dataset: true, id: true, lat: true, lon: true }).extend({
  key: z.int().optional().describe("With the position, it tells apart rows that repeat an id."),
  isChosen: z.boolean().optional().describe("It was chosen by hand, and so is the last to go."),
});
export type LockedBillboard = z.infer<typeof lockedBillboardSchema>;

export const lockSchema = z.object({
  budget: z.number().describe("The budget when it was locked. A larger one adds freely."),
  goal: goalSchema.describe("The goal when it was locked. Another adds freely."),
  billboards: z
    .array(lockedBillboardSchema)
    .min(1, "A lock needs a billboard.")
    .max(MAX_SENT, "A lock has at most 50,000 billboards."),
});
export type Lock = z.infer<typeof lockSchema>;

export const lockReportSchema = z.object({
  kept: z.int(),
  added: z.int().describe("How many it has that are not locked."),
  dropped: z.array(z.string()).describe("The ids of locked billboards that it could not keep."),
});
export type LockReport = z.infer<typeof lockReportSchema>;

const KEYS = ["id", "isChosen", "lat", "lon", "key"] as const;

/** For an address, so each dataset is named once. */
export function lockText({ budget, goal, billboards }: Lock): string {
  const datasets = [...new Set(billboards.map(({ dataset }) => dataset))];
  const rows = billboards.map((billboard) => {
    const cells = KEYS.map((key) => billboard[key]);
    const stated = cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1);
    return [datasets.indexOf(billboard.dataset), ...stated];
  });
  return JSON.stringify([budget, goal, datasets, ...rows]);
}

export function parseLock(text: string): Lock | null {
  const [budget, goal, datasets, ...rows] = JSON.parse(text) as [number, string, string[], ...[number, ...unknown[]][]];
  const billboards = rows.map(([dataset, ...cells]) => ({
    dataset: datasets[dataset],
    ...Object.fromEntries(cells.flatMap((cell, at) => (cell === null ? [] : [[KEYS[at], cell]]))),
  }));
  return lockSchema.safeParse({ budget, goal, billboards }).data ?? null;
}
