import { counted, formatCompact, formatCount } from "@/lib/format";
import { automaticRing, farthestM, MAX_K, ringFits } from "@/lib/geo/ring";
import { Refusal } from "@/lib/refusal";
import { cellColumn } from "../clickhouse/columns";
import { selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { eachRingCell } from "./geometry-sql";
import { billboardCondition } from "./join";
import { getRing, type Scope, withRing } from "./scope";

/** About ten seconds of measuring on two cores. */
const MAX_PAIRS = 600_000_000;

export async function isTooCostly(scope: Scope, signal?: AbortSignal): Promise<boolean> {
  return !ringFits(getRing(scope).k, scope.circles.count) || (await unprunablePairs(scope, signal)) > MAX_PAIRS;
}

/** Refuses a chosen ring that has too many cells, or cells so coarse that they pair nearly everything. */
export async function refuseCostlyRing(scope: Scope, signal?: AbortSignal): Promise<void> {
  const [ring, placeCount] = [getRing(scope), scope.circles.count];
  const automatic = automaticRing(scope.circles.widestM);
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
  const pairs = await unprunablePairs(scope, signal);
  if (pairs > MAX_PAIRS) {
    throw new Refusal(
      `At resolution ${ring.resolution} the ring is too large to compute: it leaves ${formatCompact(pairs)} pairs to measure. ${safe} fits and misses nothing.`,
    );
  }
}

/** A place must be measured against every billboard in its own cell, unless its circle holds the cell. */
async function unprunablePairs(scope: Scope, signal?: AbortSignal): Promise<number> {
  const { circles, billboardCount } = scope;
  const ownCell = { ...getRing(scope), k: 0 };
  if (circles.count * billboardCount <= MAX_PAIRS || farthestM(ownCell) <= 2 * circles.meanM) return 0;
  const query = await candidatePairs(withRing(scope, ownCell));
  return (await selectOne<{ pairs: number }>(query, { lane: "list", signal })).pairs;
}

/** A query for `pairs`: how many a plain join on the ring would give, counted by cell without making them. */
export async function candidatePairs(scope: Scope): Promise<Sql> {
  const ring = getRing(scope);
  const cell = cellColumn(ring.resolution);
  return sql`
    SELECT sum(p.rows * b.rows) AS pairs
    FROM (
      SELECT ${eachRingCell(ring)} AS cell, rows
      FROM (SELECT ${cell}, count() AS rows FROM places WHERE ${placeCondition(scope.circles)} GROUP BY ${cell})
    ) AS p
    JOIN (SELECT ${cell} AS cell, count() AS rows FROM billboards WHERE ${await billboardCondition(scope)} GROUP BY cell) AS b USING (cell)`;
}
