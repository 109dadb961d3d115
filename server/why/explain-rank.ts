import { Refusal } from "@/lib/refusal";
import type { Weights } from "@/lib/score";
import type { BillboardKey, RankReason, Standing } from "@/lib/why";
import { float } from "../clickhouse/columns";
import { select, selectOne } from "../clickhouse/select";
import { type Sql, sql } from "../clickhouse/sql";
import { toRowRef } from "../plan/sent-plan";
import { findRanks, type Scope, type ScoredPoint, selectListed, selectMatchedPoints } from "../search";

type Counts = [below: number, above: number, stated: number];

/** A match's rank, and how its reach and its cost compare with the other matches'. */
export async function explainRank(
  scope: Scope,
  weights: Weights,
  billboard: BillboardKey,
  signal?: AbortSignal,
): Promise<RankReason> {
  const points = await select<ScoredPoint>(
    sql`SELECT version, key, reach, cost FROM billboards WHERE ${selectListed(scope, [toRowRef(scope, billboard)])}`,
    { signal },
  );
  const [[point], [ranked]] = [points, await findRanks(scope, weights, points, { signal })];
  if (!point || !ranked) throw new Refusal("That billboard is not a match.", "not-found");
  const compare = (column: Sql, value: number | null): Sql =>
    sql`[countIf(${column} < ${float(value ?? 0)}), countIf(${column} > ${float(value ?? 0)}), count(${column})]`;
  const { matched, reaches, costs } = await selectOne<{ matched: number; reaches: Counts; costs: Counts }>(
    sql`
      SELECT count() AS matched, ${compare(sql`reach`, point.reach)} AS reaches, ${compare(sql`cost`, point.cost)} AS costs
      FROM (${await selectMatchedPoints(scope, ["reach", "cost"])})`,
    { lane: "heavy", signal },
  );
  const toStanding = ([below, above, stated]: Counts, value: number | null): Standing =>
    value === null ? { below: 0, above: 0, others: 0 } : { below, above, others: stated - 1 };
  return { rank: ranked.rank, matched, reach: toStanding(reaches, point.reach), cost: toStanding(costs, point.cost) };
}
