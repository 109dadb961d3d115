// The list needs no full join while matches are common: the best billboards by reach and cost are measured first.

import { arcOfChordM } from "@/lib/geo/chord";
import { jsonParam } from "../clickhouse/json-param";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { chooseStrategy, FEW_PLACES, guessShortlist, MAX_SHORTLIST, type Strategy } from "./choose-strategy";
import { RANKED_COLUMNS, type RankedRow } from "./describe-billboards";
import { NEAREST_CHORD, placeRim } from "./geometry-sql";
import { prepareForest, prepareJoin } from "./join";
import { listColumns, type PointColumn } from "./join-part";
import { type Scope, withRadius } from "./scope";
import { measureShortlist, type Source, selectShortlist } from "./shortlist-sql";
import { type SortKey, TIE_ORDER } from "./sort-key";

/** A longer shortlist is tried only while it makes fewer pairs than this. */
const MAX_PAIRS = 10_000_000;

/** What ranking needs of a match, besides `nearest` and `share`. */
export const RANKED_POINT: PointColumn[] = ["version", "key", "id", "reach", "cost", "h3_10"];

export interface ListRequest {
  scope: Scope;
  strategy: Strategy;
  sortKey: SortKey;
  /** How many rows are wanted, from the first. */
  end: number;
  signal: AbortSignal | undefined;
}

interface Tried extends RankedRow {
  /** `RANKED_POINT`, `nearest` and `share`, with 64-bit numbers as text. */
  measured: unknown[];
  penalty: number;
  /** The best that a billboard off the shortlist could have. */
  cutPenalty: number;
  /** No billboard off the shortlist can come before it. */
  isSure: number;
  listed: number;
  pairs: number;
}

/** `rows` are the first of the ranking if `isSure`, and otherwise the best that were found. */
export async function rankShortlist(
  request: ListRequest,
  source: Source,
  length = chooseLength(request, source),
): Promise<{ rows: Tried[]; isSure: boolean; source: Source }> {
  const { scope, strategy, end } = request;
  const rows = await tryShortlist(request, source, length);
  const last = rows.at(-1);
  if (last && last.listed < length) return { rows, source, isSure: true };
  if (last && rows.length === end) return { rows, source, isSure: !!last.isSure };

  const isFew = scope.circles.count <= FEW_PLACES;
  if (source === "contenders" && isFew && strategy.sharesJoin) return rankShortlist(request, "matches");
  const longer = Math.ceil((1.5 * length * end) / rows.length);
  if (!last || longer > Math.min(MAX_SHORTLIST, (length * MAX_PAIRS) / last.pairs))
    return { rows, source, isSure: false };
  const isPastContenders = source === "contenders" && longer > CONTENDER_DEPTH;
  return rankShortlist(request, isPastContenders ? (isFew ? "matches" : "scan") : source, longer);
}

function chooseLength({ scope, sortKey, end }: ListRequest, source: Source): number {
  // Distance can lift a billboard from far down the order by reach and cost.
  const wanted = sortKey.weighsDistance ? Math.max(end, Math.min(6 * end, CONTENDER_DEPTH)) : end;
  const length = source === "matches" ? wanted + 30 : guessShortlist(scope, wanted);
  return Math.min(length, source === "contenders" ? CONTENDER_DEPTH : MAX_SHORTLIST);
}

async function tryShortlist(request: ListRequest, source: Source, length: number): Promise<Tried[]> {
  const { scope, strategy, sortKey, end, signal } = request;
  const forest = await prepareForest(scope, strategy, { lane: "list", signal, stores: source === "matches" });
  const shortlist = selectShortlist({ scope, forest, sortKey, source, length });
  const ownKey = sortKey.rimPenalty > 0 ? sql`(${sortKey.beforeDistance(sql`share`)})` : sql`sort_key`;
  return select(
    sql`
      SELECT ${RANKED_COLUMNS}, (version, key, id, reach, cost, toString(h3_10), toString(nearest), share) AS measured,
        (${ownKey} AS own_key).1 AS penalty, cut.1 AS cutPenalty, own_key < cut AS isSure, listed, pairs
      FROM (${measureShortlist(scope.circles, shortlist, length)})
      ORDER BY own_key, ${NEAREST_CHORD}, ${TIE_ORDER} LIMIT ${param("UInt32", end)}`,
    { lane: "list", signal },
  );
}

/**
 * A query for a full page that is not sure, with every billboard that could displace one of its rows. Being off the
 * shortlist, such a billboard must make up for its reach and cost by being close, so the circles can shrink.
 */
export async function selectWithRivals({ scope, strategy, sortKey, end }: ListRequest, page: Tried[]): Promise<Sql> {
  const { penalty, cutPenalty, chordM } = page.at(-1) as Tried;
  const { circles } = scope;
  const mayBeat = sql`${sortKey.penalty()} <= ${param("Int64", penalty)}`;
  // A narrower circle could hide the place that is nearest, or the one that gives the least share.
  if (circles.ownRadii) return (await prepareJoin(scope, strategy)).nearest(RANKED_POINT, mayBeat);

  const reachM =
    sortKey.rimPenalty > 0 ? (circles.radiusM * (penalty - cutPenalty + 2)) / sortKey.rimPenalty : arcOfChordM(chordM);
  const shrunk = withRadius(scope, Math.min(circles.radiusM, 1.0001 * reachM + 0.01));
  const join = await prepareJoin(shrunk, chooseStrategy(shrunk, 0, { join: "tree" }));
  const measured = jsonParam(
    "Array(Tuple(UInt64, UInt32, String, Nullable(Float64), Nullable(Float64), UInt64, UInt64, Float64))",
    page.map((row) => row.measured),
  );
  return sql`
    SELECT * FROM (
      SELECT ${listColumns(RANKED_POINT)}, nearest, ${NEAREST_CHORD} / ${placeRim(circles)} AS share
      FROM (${join.nearest(RANKED_POINT, mayBeat)}) ORDER BY ${sortKey.order(sql`share`, NEAREST_CHORD)} LIMIT ${param("UInt32", end)}
      UNION ALL SELECT untuple(arrayJoin(${measured}))
    ) LIMIT 1 BY version, key`;
}
