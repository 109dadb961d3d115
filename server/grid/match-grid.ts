import {
  GRID_PAGE,
  type GridPageRequest,
  type GridRow,
  type GridSelectionRequest,
  type GridSubtotals,
  type GridSubtotalsRequest,
  MAX_GROUPS,
  MAX_SELECTED,
  type SelectedBillboard,
  type Subtotal,
} from "@/lib/grid";
import { computeCpm, computeScore, type Weights } from "@/lib/score";
import type { RankedBillboard } from "@/lib/search-result";
import { select } from "../clickhouse/select";
import { param, sql, trusted } from "../clickhouse/sql";
import { datasetNameSql } from "../conditions/id-sql";
import {
  describePage,
  findRanks,
  markOtherOffers,
  onlyBillboards,
  queryRanking,
  type RowRef,
  type Scope,
  type ScoredPoint,
  selectListed,
  selectMatchedPoints,
  selectMatches,
  shareJoin,
  toRowKey,
} from "../search";
import { isBestFirst, listMatches } from "./list-matches";
import { narrowScope } from "./narrow-scope";

type OfMatches<Request> = Omit<Request, "source">;

export async function pageMatches(
  scope: Scope,
  weights: Weights,
  request: OfMatches<GridPageRequest>,
  signal?: AbortSignal,
): Promise<GridRow[]> {
  const shown = narrowScope(scope, request);
  const run = { offset: request.offset, limit: GRID_PAGE };
  const page =
    shown === scope && isBestFirst(request.sort)
      ? (await queryRanking(scope, { ...weights, ...run }, { signal, readsExtra: true })).billboards
      : await rankPoints(scope, weights, await listMatches(shown, weights, request.sort, run, signal), signal);
  return page.map((billboard) => ({ extra: {}, ...billboard, cpm: computeCpm(billboard) }));
}

async function rankPoints(
  scope: Scope,
  weights: Weights,
  points: ScoredPoint[],
  signal?: AbortSignal,
): Promise<RankedBillboard[]> {
  const ranked = await findRanks(scope, weights, points, { signal });
  const described = await markOtherOffers(scope, await describePage(scope, ranked, signal, true), signal);
  return described.map((billboard, index) => ({
    ...billboard,
    rank: ranked[index]?.rank ?? 0,
    score: computeScore(billboard, weights, scope.ranges),
  }));
}

/** One more than may be selected, if there are more. */
export async function selectFromMatches(
  scope: Scope,
  weights: Weights,
  { area, count = Number.POSITIVE_INFINITY, sort, offset, ...view }: OfMatches<GridSelectionRequest>,
  signal?: AbortSignal,
): Promise<SelectedBillboard[]> {
  const shown = narrowScope(area ? onlyBillboards(scope, { kind: "area", corners: area }) : scope, view);
  const rows = await listMatches(shown, weights, sort, { offset, limit: Math.min(count, MAX_SELECTED + 1) }, signal);
  const read = await select<RowRef & SelectedBillboard>(
    sql`
      SELECT version, key, ${datasetNameSql(scope.billboardSets)} AS dataset, id, lat, lon, cost, reach
      FROM billboards WHERE ${selectListed(scope, rows)}`,
    { signal },
  );
  const byRow = new Map(read.map(({ version, ...row }) => [toRowKey({ version, key: row.key }), row]));
  return rows.flatMap((row) => byRow.get(toRowKey(row)) ?? []);
}

type Sums = Omit<Subtotal, "cpm"> & Record<"pairedReach" | "pairedCost", number | null>;

export async function subtotalMatches(
  scope: Scope,
  { by, ...view }: OfMatches<GridSubtotalsRequest>,
  signal?: AbortSignal,
): Promise<GridSubtotals> {
  const shown = narrowScope(scope, view);
  await shareJoin(shown, signal);
  const options = { lane: "heavy", signal } as const;
  const sums = sql`
    count() AS billboards, round(sum(cost), 2) AS spend, round(sum(reach), 2) AS impressions,
    sumIf(reach, cost IS NOT NULL) AS pairedReach, sumIf(cost, reach IS NOT NULL) AS pairedCost`;
  const [totals, groups] = await Promise.all([
    select<Sums>(sql`SELECT ${sums} FROM (${await selectMatchedPoints(shown, ["reach", "cost"])})`, options),
    by
      ? select<Sums & { label: string; groups: number }>(
          sql`
            SELECT label, ${sums}, count() OVER () AS groups
            FROM (${await selectMatches(shown, sql`${trusted(by)} AS label, reach, cost`)})
            GROUP BY label ORDER BY spend DESC NULLS LAST, billboards DESC, label LIMIT ${param("UInt32", MAX_GROUPS)}`,
          options,
        )
      : [],
  ]);
  const toSubtotal = ({ billboards, spend, impressions, pairedReach, pairedCost }: Sums): Subtotal => ({
    billboards,
    spend,
    impressions,
    cpm: computeCpm({ reach: pairedReach, cost: pairedCost }),
  });
  return {
    total: toSubtotal(totals[0] as Sums),
    groups: groups.map((group) => ({ label: group.label, ...toSubtotal(group) })),
    groupCount: groups[0]?.groups ?? 0,
  };
}
