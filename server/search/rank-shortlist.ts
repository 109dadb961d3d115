// The list needs no full join while matches are common: the best billboards overall are measured, and no others.

import { arcOfChordM } from "@/lib/geo/chord";
import { automaticRing } from "@/lib/geo/ring";
import { select } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import type { Circles } from "../conditions/circles";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { selectImported } from "../datasets/select-rows";
import { FEW_PLACES, guessShortlist, MAX_SHORTLIST, type Strategy } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { filterCondition, prepareForest } from "./join";
import { unionAll } from "./join-part";
import { NEAREST_OF_PAIRS, pairsInRange, positionColumns } from "./plain-join";
import type { Scope } from "./scope";
import { type SortKey, TIE_ORDER } from "./sort-key";
import { isFlagged } from "./tree/row-sets";
import { findRow, pointValues, rowValue, type Tree } from "./tree/tree-sql";
import { walkMatches } from "./tree/walk-circles";

/** A longer shortlist is tried only while it makes fewer pairs than this. */
const MAX_PAIRS = 10_000_000;
/** Circles that can shrink to this share of their radius are quicker to walk than a scan is. */
const SHRINKS_WELL = 0.35;

type Source = Exclude<Strategy["list"], "measure-all">;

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

/** The best `length` billboards, as `sort_key` and what is needed to measure and order them. */
async function selectShortlist(request: ListRequest, source: Source, length: number, limits?: Limits): Promise<Sql> {
  const { scope, strategy, sortKey, signal } = request;
  const { trees, loose } = await prepareForest(scope, strategy, { lane: "list", signal, stores: source === "matches" });
  const only = limits && mayBeat(sortKey, limits);
  const sortColumn = sql`(${sortKey.beforeDistance()}) AS sort_key`;
  // The hash spreads a tie over the map.
  const cut = sql`ORDER BY ${sortKey.beforeDistance()}, intHash32(key) LIMIT ${param("UInt32", length)}`;
  const fromTree = (tree: Tree): Sql => {
    const rows = {
      contenders: () => sql`contenders WHERE version = ${param("UInt64", tree.version)}`,
      matches: () => sql`(${walkMatches(tree, scope.circles, ["key", "reach", "cost"])}) WHERE 1`,
      scan: () => sql`billboards WHERE ${allOf(selectImported(tree.version), filterCondition(scope))}`,
    }[source]();
    // Contenders are the best only of the whole import, so flags are tested after the cut.
    return sql`
      SELECT key, reach, cost, ${sortColumn}, ${pointValues(tree, ["version", "id", "h3_10"])}, ${treePosition(tree, scope.circles)}, ${isFlagged(tree)} AS takes_part
      FROM (SELECT *, ${findRow(tree, sql`key`)} AS row FROM (SELECT key, reach, cost FROM ${rows} AND ${allOf(only)} ${cut}))`;
  };
  const parts = trees.map(fromTree);
  if (loose) {
    parts.push(sql`
      SELECT key, reach, cost, ${sortColumn}, version, id, h3_10, ${positionColumns(scope.circles)}, 1 AS takes_part
      FROM billboards WHERE ${allOf(loose.condition, only)}`);
  }
  return parts.length > 1
    ? sql`${unionAll(parts)} ORDER BY sort_key, intHash32(key) LIMIT ${param("UInt32", length)}`
    : unionAll(parts);
}

function treePosition(tree: Tree, { widestM }: Circles): Sql {
  const resolution = param("UInt8", automaticRing(widestM).resolution);
  return sql`${rowValue(tree, "x")} AS x, ${rowValue(tree, "y")} AS y, ${rowValue(tree, "z")} AS z,
    geoToH3(${rowValue(tree, "lat")}, ${rowValue(tree, "lon")}, ${resolution}) AS own_cell`;
}

/**
 * The shortlist is held as one array, so that a pair carries only its billboard's index `n`.
 * ClickHouse analyses it anew wherever it is named, so it is named only twice.
 */
async function tryShortlist(request: ListRequest, source: Source, length: number, limits?: Limits): Promise<Tried[]> {
  const { scope, sortKey, end, signal } = request;
  const positions = sql`
    SELECT n, spot.1 AS x, spot.2 AS y, spot.3 AS z, spot.4 AS own_cell
    FROM (SELECT shortlist.1 AS spots) ARRAY JOIN spots AS spot, arrayEnumerate(spots) AS n`;
  const ownKey = sortKey.rimPenalty > 0 ? sql`(${sortKey.beforeDistance(sql`share`)})` : sql`facts.7`;
  return select(
    sql`
      WITH (
        SELECT (
          groupArrayIf((x, y, z, own_cell), takes_part), groupArrayIf((version, key, id, reach, cost, h3_10, sort_key), takes_part),
          min(sort_key), max(sort_key), count()
        ) FROM (${await selectShortlist(request, source, length, limits)})
      ) AS shortlist
      SELECT ${RANKED_COLUMNS}, own_key.1 AS penalty, top.1 AS bestPenalty, own_key = top AS isLevel, own_key < cut AS isSure,
        listed, sum(own_pairs) OVER () AS pairs
      FROM (
        SELECT (list.2)[n] AS facts, facts.1 AS version, facts.2 AS key, facts.3 AS id, facts.4 AS reach, facts.5 AS cost, facts.6 AS h3_10,
          list.3 AS top, list.4 AS cut, list.5 AS listed, ${ownKey} AS own_key, nearest, share, own_pairs
        FROM (
          SELECT shortlist AS list, n, ${NEAREST_OF_PAIRS}, count() AS own_pairs
          ${pairsInRange(scope.circles, positions, length)} GROUP BY n
        )
      )
      ORDER BY own_key, ${NEAREST_CHORD}, ${TIE_ORDER} LIMIT ${param("UInt32", end)}`,
    { lane: "list", signal },
  );
}
