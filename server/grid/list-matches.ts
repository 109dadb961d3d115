import type { GridSort } from "@/lib/grid";
import type { Weights } from "@/lib/score";
import { countRows } from "../clickhouse/select";
import { queryRanking, type Scope, type ScoredPoint, selectMatchedPoints, shareJoin } from "../search";
import { listSorted, type Run } from "./list-sorted";
import type { SortColumn } from "./select-sorted";

const BY_RANK: GridSort["column"][] = ["rank", "score", "price", "impressions", "serves", "isPinned"];

const isByRank = ({ column }: GridSort): boolean => BY_RANK.includes(column);
export const isBestFirst = (sort: GridSort): boolean =>
  isByRank(sort) && sort.isDescending === (sort.column === "score");

/** A run of the matches in a grid's order. */
export async function listMatches(
  scope: Scope,
  weights: Weights,
  sort: GridSort,
  { offset, limit }: Run,
  signal?: AbortSignal,
): Promise<ScoredPoint[]> {
  await shareJoin(scope, signal);
  if (isBestFirst(sort)) return listRanked(scope, weights, { offset, limit }, signal);
  if (isByRank(sort)) {
    const end = (await countRows(await selectMatchedPoints(scope, ["key"]), { lane: "list", signal })) - offset;
    const run = { offset: Math.max(0, end - limit), limit: Math.max(0, Math.min(limit, end)) };
    return (await listRanked(scope, weights, run, signal)).reverse();
  }
  return listSorted(scope, weights, { ...sort, column: sort.column as SortColumn }, { offset, limit }, signal);
}

async function listRanked(scope: Scope, weights: Weights, run: Run, signal?: AbortSignal): Promise<ScoredPoint[]> {
  const { billboards } = await queryRanking(scope, { ...weights, ...run }, { signal });
  return billboards.map((billboard) => ({ ...billboard, version: findVersion(scope, billboard) }));
}

const findVersion = ({ billboardSets }: Scope, { dataset }: { dataset: string }): number =>
  billboardSets.find(({ name }) => name === dataset)?.version ?? 0;
