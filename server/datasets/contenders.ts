import { selectFresh } from "../clickhouse/select";
import { param, type Sql, sql, trusted } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";

/** Under any weights, the best this many billboards of a version are all among its contenders. */
export const CONTENDER_DEPTH = 2000;

const COLUMNS = trusted("version, key, id, reach, cost, x, y, z, h3_3, h3_4, h3_5, h3_6, h3_7, h3_8, h3_9, h3_10");

// Values fall in bands about 3% wide, numbered so that higher is better. An unknown is in band 0.
const BANDS = 2600;
const REACH_BAND = sql`isNotNull(reach) * toUInt16(1300 + 32 * log(ifNull(reach, 1)))`;
const COST_BAND = sql`isNotNull(cost) * toUInt16(1300 - 32 * log(ifNull(cost, 1)))`;

/**
 * Copies out the billboards that fewer than `CONTENDER_DEPTH` others beat on both reach and cost.
 * No weights can put any of the rest near the top, so a shortlist need not scan them.
 */
export async function chooseContenders(rows: Sql, depth = CONTENDER_DEPTH): Promise<void> {
  const bands = await selectFresh<{ reachBand: number; costBand: number; count: number }>(
    sql`SELECT ${REACH_BAND} AS reachBand, ${COST_BAND} AS costBand, count() AS count FROM billboards WHERE ${rows} GROUP BY ALL`,
    { lane: "heavy" },
  );
  if (bands.every(({ reachBand, costBand }) => reachBand + costBand === 0)) return;
  const byReach = Array.from({ length: BANDS }, (): typeof bands => []);
  for (const band of bands) byReach[band.reachBand]?.push(band);

  // From the highest reach down: the least cost band that a billboard of each reach band must be in.
  const leastCostBand = Array<number>(BANDS).fill(0);
  const withMoreReach = new Float64Array(BANDS);
  for (let reachBand = BANDS - 1; reachBand >= 0; reachBand--) {
    const own = byReach[reachBand] ?? [];
    const countOwn = (): void => {
      for (const { costBand, count } of own) withMoreReach[costBand] = (withMoreReach[costBand] ?? 0) + count;
    };
    // Two unknowns are equal, so the other value alone decides between them.
    if (reachBand === 0) countOwn();
    let [costBand, better] = [BANDS - 1, 0];
    while (costBand > 0 && better + (withMoreReach[costBand] ?? 0) < depth) better += withMoreReach[costBand--] ?? 0;
    const isUnknownBeaten = costBand === 0 && reachBand > 0 && better + (withMoreReach[0] ?? 0) >= depth;
    leastCostBand[reachBand] = isUnknownBeaten ? 1 : costBand;
    if (reachBand > 0) countOwn();
  }
  await execute(sql`
    INSERT INTO contenders (${COLUMNS}) SELECT ${COLUMNS} FROM billboards
    WHERE ${rows} AND ${COST_BAND} >= ${param("Array(UInt16)", leastCostBand)}[${REACH_BAND} + 1]`);
}
