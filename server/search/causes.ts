import type { Cause } from "@/lib/coverage";
import { holdsCircle } from "@/lib/geo/ring";
import type { Totals } from "@/lib/search-result";
import { countRows } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { matches } from "./matches";
import { type Scope, withAutomaticRing } from "./scope";

/** Searches that each lift one more restriction. The first to find a billboard shows why it was left out. */
export type CauseLadder<Some extends Cause = Cause> = [Some, Scope][];

/** The same search with a ring that misses nothing, if its own can miss. */
export function ringCause(scope: Scope): CauseLadder<"missed"> {
  return holdsCircle(scope.ring, scope.radiusM) ? [] : [["missed", withAutomaticRing(scope)]];
}

export function searchCauses(scope: Scope): CauseLadder<"missed" | "excluded" | "filtered"> {
  const exact = withAutomaticRing(scope);
  const ladder: ReturnType<typeof searchCauses> = ringCause(scope);
  if (scope.exclusions.length > 0) ladder.push(["excluded", { ...exact, billboards: scope.filtered }]);
  if (scope.filtered !== scope.inventory) ladder.push(["filtered", { ...exact, billboards: scope.inventory }]);
  return ladder;
}

/** Why a search has no match. Undefined if no billboard is in range at all. */
export async function findLeftOut(scope: Scope): Promise<Totals["leftOut"]> {
  for (const [cause, wider] of searchCauses(scope)) {
    const count = await countRows(matches(wider, sql`1`), { lane: "heavy", signal: scope.signal });
    if (count > 0) return { cause, count };
  }
  return undefined;
}
