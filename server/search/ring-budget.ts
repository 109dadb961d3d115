import { counted, formatCompact, formatCount } from "@/lib/format";
import { automaticRing, farthestM, ringSize } from "@/lib/geo/ring";
import { Refusal } from "@/lib/refusal";
import { cellColumn } from "../clickhouse/columns";
import { selectOne } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import type { Scope } from "./scope";

/** Places × cells in a ring. At worst they are all in memory at once, in about 1 GB. */
const MAX_RING_CELLS = 25_000_000;
/** About ten seconds of measuring on two cores. */
const MAX_PAIRS = 600_000_000;
const MAX_K = 150;

export function ringFits(k: number, places: number): boolean {
  return k <= MAX_K && places * ringSize(k) <= MAX_RING_CELLS;
}

export async function isTooCostly(scope: Scope): Promise<boolean> {
  return !ringFits(scope.ring.k, scope.placeCount) || (await unprunablePairs(scope)) > MAX_PAIRS;
}

/** Refuses a chosen ring that has too many cells, or cells so coarse that they pair nearly everything. */
export async function refuseCostlyRing(scope: Scope): Promise<void> {
  const { ring, placeCount, radiusM } = scope;
  const automatic = automaticRing(radiusM);
  const safe = ringFits(automatic.k, placeCount)
    ? `Resolution ${automatic.resolution} with k = ${automatic.k}`
    : "The automatic ring";
  if (!ringFits(ring.k, placeCount)) {
    let largestK = Math.min(ring.k, MAX_K);
    while (largestK > 0 && !ringFits(largestK, placeCount)) largestK--;
    throw new Refusal(
      `A ring of k = ${formatCount(ring.k)} round ${counted(placeCount, "place")} is too large to compute; k = ${largestK} is the most that fits. ${safe} fits and misses nothing.`,
    );
  }
  const pairs = await unprunablePairs(scope);
  if (pairs > MAX_PAIRS) {
    throw new Refusal(
      `At resolution ${ring.resolution} the ring is too large to compute: it leaves ${formatCompact(pairs)} pairs to measure. ${safe} fits and misses nothing.`,
    );
  }
}

/** A place must be measured against every billboard in its own cell, unless its circle holds the cell. */
async function unprunablePairs({ ring, radiusM, placeCount, billboardSets, ...scope }: Scope): Promise<number> {
  const allPairs = placeCount * billboardSets.reduce((sum, { rows }) => sum + rows, 0);
  if (allPairs <= MAX_PAIRS || farthestM({ ...ring, k: 0 }) <= 2 * radiusM) return 0;
  const cell = cellColumn(ring.resolution);
  const { pairs } = await selectOne<{ pairs: number }>(
    sql`
      SELECT sum(b.rows * p.rows) AS pairs
      FROM (SELECT ${cell} AS cell, count() AS rows FROM billboards WHERE ${scope.billboards} GROUP BY cell) AS b
      JOIN (SELECT ${cell} AS cell, count() AS rows FROM places WHERE ${scope.places} GROUP BY cell) AS p USING (cell)`,
    { lane: "list", signal: scope.signal },
  );
  return pairs;
}
