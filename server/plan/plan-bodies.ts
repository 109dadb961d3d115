import { LRUCache } from "lru-cache";
import type { MapPlace } from "@/lib/map-data";
import type { Plan } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { processWide } from "../process-wide";
import type { Scope } from "../search";

/** A solved plan in full. It never changes, and needs no dataset. */
export interface PlanBody {
  request: PlanRequest;
  plan: Plan;
  /** The rest of its places, beside `plan.uncovered`. */
  covered: MapPlace[];
  /** The terms of its datasets of billboards as JSON, if any had some. They can change with no new snapshot. */
  terms?: string | undefined;
}

export function writeTerms({ billboardSets }: Scope): PlanBody["terms"] {
  const stated = billboardSets.map((dataset) => dataset.terms);
  return stated.some(Boolean) ? JSON.stringify(stated) : undefined;
}

export function toMapPlace({ key, id, name, lat, lon, radiusM }: MapPlace): MapPlace {
  return { key, id, name, lat, lon, ...(radiusM && { radiusM }) };
}

const bodies = processWide(
  "plan bodies",
  () =>
    new LRUCache<number, PlanBody>({
      maxSize: 600_000,
      sizeCalculation: ({ plan }) => 100 + plan.places + 2 * plan.billboards.length,
    }),
);

export async function storeBody(id: number, body: PlanBody): Promise<void> {
  await insertRows("plan_bodies", [{ id, body: JSON.stringify(body) }]);
  bodies.set(id, body);
}

export async function loadBody(id: number): Promise<PlanBody> {
  const known = bodies.get(id);
  if (known) return known;
  const [row] = await selectFresh<{ body: string }>(
    sql`SELECT body FROM plan_bodies WHERE id = ${param("UInt64", id)} LIMIT 1`,
  );
  if (!row) throw new Refusal("This plan has been deleted.", "not-found");
  const body: PlanBody = JSON.parse(row.body);
  bodies.set(id, body);
  return body;
}
