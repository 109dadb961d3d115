import { streamRows } from "@/server/clickhouse/select";
import { sql } from "@/server/clickhouse/sql";
import { placeCondition } from "@/server/conditions/circles-sql";
import { inventoryCondition, resolveScope } from "@/server/search";
import { buildRequest, type GroupSize, type Scenario } from "../scenarios";

export interface Contender {
  version: string;
  /** When a run of it is stopped. */
  capMs: number;
  /** How far its distances may be from the ellipsoid's, as a share. */
  tolerance: number;
  /** Counts the matches, and gives up soon after `signal` aborts. */
  count(scenario: Scenario, signal: AbortSignal): Promise<number>;
  /** The count within a radius of one point, with the nearest 100 fetched. */
  countNearby?(at: LonLat, radiusM: number): Promise<number>;
  memoryMb(): Promise<number>;
}

/** A contender that is loaded and ready, or the reason that it cannot run here. */
export type StartContender = () => Promise<Contender | string>;

/** A sphere differs from the ellipsoid by up to 0.56%, and each contender's has a radius of its own. */
export const SPHERE_TOLERANCE = 0.007;

/** Many times the lead that the target asks for over another database. */
export const RIVAL_CAP_MS = 5000;

export type LonLat = [number, number];

const read = new Map<GroupSize | undefined, Promise<LonLat[]>>();

/** The demo's billboards, or one group of its places, in spatial order. They are read once for all contenders. */
export function allPoints(group?: GroupSize): Promise<LonLat[]> {
  const points = read.get(group) ?? readPoints(group);
  read.set(group, points);
  return points;
}

async function readPoints(group?: GroupSize): Promise<LonLat[]> {
  const scope = await resolveScope(buildRequest({ places: group ?? 640, radiusM: 1000 }));
  const rows = group
    ? sql`places WHERE ${placeCondition(scope.circles)}`
    : sql`billboards WHERE ${inventoryCondition(scope)}`;
  const batches = [];
  for await (const batch of streamRows<LonLat>(sql`SELECT lon, lat FROM ${rows} ORDER BY h3_10`)) batches.push(batch);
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
