// The list needs no full join while matches are common: the best billboards overall are measured, and no others.

import { arcOfChordM } from "@/lib/geo/chord";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { FEW_PLACES, guessShortlist, MAX_SHORTLIST, type Strategy } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { prepareForest } from "./join";
import type { Scope } from "./scope";
import { measureShortlist, type Source, selectShortlist } from "./shortlist-sql";
import { type SortKey, TIE_ORDER } from "./sort-key";

/** A longer shortlist is tried only while it makes fewer pairs than this. */
const MAX_PAIRS = 10_000_000;
/** Circles that can shrink to this share of their radius are quicker to walk than a scan is. */
const SHRINKS_WELL = 0.35;

export interface ListRequest {
  scope: Scope;
  strategy: Strategy;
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
  const isFew = scope.circles.count <= FEW_PLACES;
  const guess = first === "matches" ? end + 30 : guessShortlist(scope, end);
  let source = first;
  // Distance can lift a billboard from far down the order by reach and cost.
  let length = Math.min(
    Math.max(guess, sortKey.weighsDistance ? Math.min(20 * end, CONTENDER_DEPTH) : 0),
    first === "contenders" ? CONTENDER_DEPTH : MAX_SHORTLIST,
  );
  let limits: Limits | undefined;
  for (;;) {
    const rows = await tryShortlist(request, source, length, limits);
    const last = rows.at(-1);
    if (source === "contenders" && isFew && rows.length < end && request.strategy.sharesJoin)
      return rankShortlist(request, "matches");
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
    if (source === "contenders" && length > CONTENDER_DEPTH) source = isFew ? "matches" : "scan";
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

async function tryShortlist(request: ListRequest, source: Source, length: number, limits?: Limits): Promise<Tried[]> {
  const { scope, strategy, sortKey, end, signal } = request;
  const forest = await prepareForest(scope, strategy, { lane: "list", signal, stores: source === "matches" });
  const shortlist = selectShortlist({
    scope,
    forest,
    sortKey,
    source,
    length,
    only: limits && mayBeat(sortKey, limits),
  });
  const ownKey = sortKey.rimPenalty > 0 ? sql`(${sortKey.beforeDistance(sql`share`)})` : sql`sort_key`;
  return select(
    sql`
      SELECT ${RANKED_COLUMNS}, (${ownKey} AS own_key).1 AS penalty, top.1 AS bestPenalty, own_key = top AS isLevel,
        own_key < cut AS isSure, listed, pairs
      FROM (${measureShortlist(scope.circles, shortlist, length)})
      ORDER BY own_key, ${NEAREST_CHORD}, ${TIE_ORDER} LIMIT ${param("UInt32", end)}`,
    { lane: "list", signal },
  );
}
