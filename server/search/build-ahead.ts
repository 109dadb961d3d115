import { once } from "node:events";
import { LRUCache } from "lru-cache";
import { isBacklogged } from "../clickhouse/select";
import { processWide } from "../process-wide";
import { buildNearest, fitsNearestStore, hasRoomForNearest, nearestBuildsOf, nearestKey } from "./nearest-store";
import { billboardCount, type Scope, SMALL_INVENTORY } from "./scope";

const LONGEST_WAIT_MS = 30_000;

const state = processWide("building ahead", () => ({
  isOn: true,
  radiiSeen: new LRUCache<string, Set<number>>({ max: 500, ttl: 600_000 }),
}));

/** For a process that has no slider, and shares ClickHouse's memory with one that has. */
export function stopBuildingAhead(): void {
  state.isOn = false;
}

export function forgetRadii(): void {
  state.radiiSeen.clear();
}

/** A third radius for the same rows means that a slider is in use, which is worth building the nearest tables. */
export function noteRadius(scope: Scope): void {
  const isWorthIt =
    !scope.ringIsChosen && billboardCount(scope) > SMALL_INVENTORY && fitsNearestStore(scope, "billboards");
  if (!state.isOn || !isWorthIt) return;
  const radii = state.radiiSeen.get(nearestKey(scope)) ?? new Set();
  if (radii.size < 3) state.radiiSeen.set(nearestKey(scope), radii.add(scope.radiusM));
  if (radii.size < 3 || !hasRoomForNearest(scope)) return;
  radii.clear();
  for (const side of ["places", "billboards"] as const) buildNearest(scope, side, true).catch(() => undefined);
}

/** While queries are queueing, one more join would lengthen the queue, and the tables that end it take seconds. */
export async function waitOutBacklog(scope: Scope): Promise<void> {
  if (scope.ringIsChosen || !isBacklogged()) return;
  noteRadius(scope);
  const limits = [AbortSignal.timeout(LONGEST_WAIT_MS), ...(scope.signal ? [scope.signal] : [])];
  await Promise.race([Promise.allSettled(nearestBuildsOf(scope)), ...limits.map((limit) => once(limit, "abort"))]);
}
