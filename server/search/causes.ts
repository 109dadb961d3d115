import type { Cause } from "@/lib/coverage";
import type { Totals } from "@/lib/search-result";
import { countRows } from "../clickhouse/select";
import { selectMatchedPoints } from "./join";
import { isExact, type Scope, wholeInventory, withoutExclusions, withRing } from "./scope";

/** Searches that each lift one more restriction. The first to find a billboard shows why it was left out. */
export type CauseLadder<Some extends Cause = Cause> = [Some, Scope][];

/** The same search with a ring that misses nothing, if its own can miss. */
export function ringCause(scope: Scope): CauseLadder<"missed"> {
  return isExact(scope) ? [] : [["missed", withRing(scope, undefined)]];
}

export function searchCauses(scope: Scope): CauseLadder<"missed" | "unavailable" | "excluded" | "filtered"> {
  const exact = withRing(scope, undefined);
  const ladder: ReturnType<typeof searchCauses> = ringCause(scope);
  const anyTime = { ...exact, conditions: scope.conditions.filter(({ kind }) => kind !== "free") };
  if (anyTime.conditions.length < scope.conditions.length) ladder.push(["unavailable", anyTime]);
  if (scope.exclusions.length > 0) ladder.push(["excluded", withoutExclusions(anyTime)]);
  if (anyTime.conditions.length > 0) ladder.push(["filtered", wholeInventory(exact)]);
  return ladder;
}

/** Why a search has no match. Undefined if no billboard is in range at all. */
export async function findLeftOut(scope: Scope, signal?: AbortSignal): Promise<Totals["leftOut"]> {
  for (const [cause, wider] of searchCauses(scope)) {
    const count = await countRows(await selectMatchedPoints(wider, ["key"]), { lane: "heavy", signal });
    if (count > 0) return { cause, count };
  }
  return undefined;
}
