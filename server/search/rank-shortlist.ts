// The list needs no full join while matches are common: the best billboards overall are measured, and no others.

import { arcOfChordM } from "@/lib/geo/chord";
import { select } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { selectImported } from "../datasets/select-rows";
import { guessShortlist, MAX_SHORTLIST, type Strategy } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { type Forest, filterCondition } from "./join";
import { unionAll } from "./join-part";
import { NEAREST_OF_PAIRS, pairsInRange, positionColumns } from "./plain-join";
import type { Scope } from "./scope";
import type { SortKey } from "./sort-key";
import { isFlagged } from "./tree/row-flags";

/** A longer shortlist is tried only while it makes fewer pairs than this. */
const MAX_PAIRS = 10_000_000;
/** Circles that can shrink to this share of their radius are quicker to walk than a scan is. */
const SHRINKS_WELL = 0.35;

type Source = Exclude<Strategy["list"], "measure-all">;

export interface ListRequest {
  scope: Scope;
  forest: Forest;
  sortKey: SortKey;
  /** How many rows are wanted, from the first. */
  end: number;
  signal: AbortSignal | undefined;
}

/** What a full page has proved of every billboard that belongs on the true one. */
export interface Limits {
  penalty: number;
  /** It holds only where all places have one radius. */
  distanceM: number;
}

interface Tried extends RankedRow {
  penalty: number;
  bestPenalty: number;
  /** No billboard off the shortlist can come before it. */
  isSure: number;
  /** It ties with the very best, so that only distance can put another before it. */
  isLevel: number;
  listed: number;
  pairs: number;
}

/** The first rows of the ranking, with the source that gave them; or else what was learnt. */
export async function rankShortlist(
  request: ListRequest,
  first: Source,
): Promise<{ rows: RankedRow[]; source: Source } | { limits: Limits | undefined }> {
  const { scope, sortKey, end } = request;
  const guess = Math.max(guessShortlist(scope, end), sortKey.rimPenalty > 0 ? 10 * end : 0);
  let source = first;
  let length = Math.min(guess, first === "contenders" ? CONTENDER_DEPTH : MAX_SHORTLIST);
  let limits: Limits | undefined;
  for (;;) {
    const rows = await tryShortlist(request, source, length, limits);
    const last = rows.at(-1);
    if (!last) return { limits };
    if (last.listed < length || (rows.length === end && last.isSure)) return { rows, source };

    const longest = Math.min(MAX_SHORTLIST, Math.floor((length * MAX_PAIRS) / last.pairs));
    if (rows.length < end) {
      length = Math.ceil((1.5 * length * end) / rows.length);
      if (length > longest) return { limits };
    } else {
      const hadLimits = limits !== undefined;
      limits = findLimits(request, last);
      const canShrink = !scope.circles.ownRadii && limits.distanceM < SHRINKS_WELL * scope.circles.radiusM;
      if (hadLimits || canShrink || sortKey.rimPenalty === 0 || longest <= length) return { limits };
      length = longest;
    }
    if (length > CONTENDER_DEPTH) source = "shortlist";
  }
}

function findLimits({ scope, sortKey }: ListRequest, { penalty, bestPenalty, isLevel, chordM }: Tried): Limits {
  const { radiusM } = scope.circles;
  const byTie = isLevel ? arcOfChordM(chordM) : radiusM;
  const reachM = sortKey.rimPenalty > 0 ? (radiusM * (penalty - bestPenalty + 2)) / sortKey.rimPenalty : byTie;
  return { penalty, distanceM: Math.min(radiusM, 1.0001 * reachM + 0.01) };
}

export const mayBeat = (sortKey: SortKey, { penalty }: Limits): Sql =>
  sql`${sortKey.penalty()} <= ${param("Int64", penalty)}`;

function tryShortlist(request: ListRequest, source: Source, length: number, limits?: Limits): Promise<Tried[]> {
  const { scope, forest, sortKey, end, signal } = request;
  const { trees, loose } = forest;
  const versions = trees.map(({ version }) => version);
  const from = (table: Sql, condition: Sql): Sql => sql`
    SELECT version, key, id, reach, cost, h3_10, ${positionColumns(scope.circles)} FROM ${table}
    WHERE ${allOf(condition, limits && mayBeat(sortKey, limits))}`;
  // Contenders are the best only of the whole import, so flags are tested after the cut.
  const candidates = unionAll([
    source === "contenders"
      ? from(sql`contenders`, sql`version IN ${param("Array(UInt64)", versions)}`)
      : from(sql`billboards`, allOf(selectImported(...versions), filterCondition(scope))),
    ...(loose ? [from(sql`billboards`, loose.condition)] : []),
  ]);
  const best = sql`(${sortKey.beforeDistance()})`;
  // The hash spreads a tie over the map.
  const shortlist = sql`
    SELECT * FROM (
      SELECT *, min(${best}) OVER () AS top, max(${best}) OVER () AS cut, count() OVER () AS listed
      FROM (${candidates} ORDER BY ${sortKey.beforeDistance()}, intHash32(key) LIMIT ${param("UInt32", length)})
    ) WHERE ${allOf(...trees.map(isFlagged))}`;
  const own = sql`(${sortKey.beforeDistance(sql`share`)})`;
  return select(
    sql`
      SELECT ${RANKED_COLUMNS}, ${sortKey.penalty(sql`share`)} AS penalty, top.1 AS bestPenalty,
        ${own} < cut AS isSure, ${own} = top AS isLevel, listed, sum(own_pairs) OVER () AS pairs
      FROM (
        SELECT version, key, id, reach, cost, h3_10, top, cut, listed, ${NEAREST_OF_PAIRS}, count() AS own_pairs
        ${pairsInRange(scope.circles, shortlist, length)} GROUP BY ALL
      )
      ORDER BY ${sortKey.order(sql`share`, NEAREST_CHORD)} LIMIT ${param("UInt32", end)}`,
    { lane: "list", signal },
  );
}
