import type { GridSort } from "@/lib/grid";
import type { Weights } from "@/lib/score";
import { countRows, select } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { queryRanking, type Scope, type ScoredPoint, selectMatchedPoints, shareJoin } from "../search";
import { type SortColumn, selectSorted } from "./select-sorted";

/** Sorting for this many rows takes no longer than for one page, and serves the next pages too. */
const BLOCK = 2000;

const BY_RANK: GridSort["column"][] = ["rank", "score", "price", "impressions", "serves", "isPinned"];

export const isByRank = ({ column }: GridSort): boolean => BY_RANK.includes(column);
export const isBestFirst = (sort: GridSort): boolean =>
  isByRank(sort) && sort.isDescending === (sort.column === "score");

export type Run = Record<"offset" | "limit", number>;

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
  const [start, end] = [Math.floor(offset / BLOCK) * BLOCK, Math.ceil((offset + limit) / BLOCK) * BLOCK];
  const sorted = await selectSorted(scope, weights, sort.column as SortColumn, sort.isDescending);
  const block = await select<ScoredPoint>(
    sql`${sorted} LIMIT ${param("UInt64", end - start)} OFFSET ${param("UInt64", start)}`,
    { lane: "heavy", signal },
  );
  return block.slice(offset - start, offset - start + limit);
}

async function listRanked(scope: Scope, weights: Weights, run: Run, signal?: AbortSignal): Promise<ScoredPoint[]> {
  const { billboards } = await queryRanking(scope, { ...weights, ...run }, { signal });
  return billboards.map((billboard) => ({ ...billboard, version: findVersion(scope, billboard) }));
}

export const findVersion = ({ billboardSets }: Scope, { dataset }: { dataset: string }): number =>
  billboardSets.find(({ name }) => name === dataset)?.version ?? 0;
