import { once } from "node:events";
import { LRUCache } from "lru-cache";
import { isBacklogged } from "../clickhouse/select";
import { processWide } from "../process-wide";
import { buildNearest, fitsNearestStore, hasRoomForNearest, listNearestBuilds, nearestKey } from "./nearest-store";
import { billboardCount, type Scope, SMALL_INVENTORY } from "./scope";

const LONGEST_WAIT_MS = 30_000;

const state = processWide("building ahead", () => ({
  isOn: true,
  radiiSeen: new LRUCache<string, Set<number>>({ max: 500, ttl: 600_000 }),
}));

/** For a process with no sliders, such as `mcp`: its tables would only take ClickHouse's memory from the app. */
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

/** Under load, waits a few seconds for the nearest tables rather than add another full join to the queue. */
export async function waitOutBacklog(scope: Scope): Promise<void> {
  if (scope.ringIsChosen || !isBacklogged()) return;
  noteRadius(scope);
  const limits = [AbortSignal.timeout(LONGEST_WAIT_MS), ...(scope.signal ? [scope.signal] : [])];
  await Promise.race([Promise.allSettled(listNearestBuilds(scope)), ...limits.map((limit) => once(limit, "abort"))]);
}
