import { streamRows } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { resolveScope } from "@/server/search/resolve-scope";
import { buildRequest, type GroupSize, type Scenario } from "../scenarios";

export interface Contender {
  version: string;
  /** How far its distances may be from the ellipsoid's, as a share. */
  tolerance: number;
  /** Counts the matches, and gives up soon after `signal` aborts. */
  count(scenario: Scenario, signal: AbortSignal): Promise<number>;
  memoryMb(): Promise<number>;
  stop(): Promise<void>;
}

/** A contender that is loaded and ready, or the reason that it cannot run here. */
export type StartContender = () => Promise<Contender | string>;

/** A sphere differs from the ellipsoid by up to 0.56%, and each contender's has a radius of its own. */
export const SPHERE_TOLERANCE = 0.007;

export type LonLat = [number, number];

/** The demo's billboards, or one group of its places, in spatial order. */
export async function* pointBatches(group?: GroupSize): AsyncGenerator<LonLat[]> {
  const scope = await resolveScope(buildRequest({ places: group ?? 640, radiusM: 1000 }));
  const rows = group ? sql`places WHERE ${scope.places}` : sql`billboards WHERE ${scope.billboards}`;
  yield* streamRows<LonLat>(sql`SELECT lon, lat FROM ${rows} ORDER BY h3_10`);
}

export async function allPoints(group?: GroupSize): Promise<LonLat[]> {
  const batches = [];
  for await (const batch of pointBatches(group)) batches.push(batch);
  return batches.flat();
}

/** Runs `work` on each slice of `items`, two at a time so that client and server both stay busy. */
export async function inSlices<Item>(
  items: Item[],
  size: number,
  work: (slice: Item[], start: number) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<void> {
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < items.length) {
      signal?.throwIfAborted();
      const start = next;
      next += size;
      await work(items.slice(start, start + size), start);
    }
  };
  const failed = (await Promise.allSettled([worker(), worker()])).find((result) => result.status === "rejected");
  if (failed) throw failed.reason;
}
