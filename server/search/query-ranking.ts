import { computeScore, type Weights } from "@/lib/score";
import type { Billboard, NearestPlace, Ranking } from "@/lib/search-result";
import { select, selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { chooseLane, chooseStrategy, reportStrategy, type SearchOptions, type Strategy } from "./choose-strategy";
import { describeMatches, describePage, RANKED_COLUMNS, SHORT_PAGE } from "./describe-billboards";
import { NEAREST_CHORD } from "./geometry-sql";
import { prepareJoin } from "./join";
import { markOtherOffers } from "./other-offers";
import { RANKED_POINT, rankShortlist, selectWithRivals } from "./rank-shortlist";
import { getRing, isExact, type Scope, takeSnapshot } from "./scope";
import { buildSortKey, orderMatches } from "./sort-key";

type PageRequest = Weights & Record<"offset" | "limit", number>;
type Described = (Billboard & NearestPlace)[];

export async function queryRanking(scope: Scope, request: PageRequest, options: SearchOptions = {}): Promise<Ranking> {
  const { ranges, circles } = scope;
  const page = request.limit === 0 ? [] : await queryPage(scope, request, options);
  return {
    billboards: (await markOtherOffers(scope, page, options.signal)).map((billboard, index) => ({
      rank: request.offset + index + 1,
      score: computeScore(billboard, request, ranges),
      ...billboard,
    })),
    places: circles.count,
    ...getRing(scope),
    widestRadiusM: circles.widestM,
    exact: isExact(scope),
    ranges,
    currency: scope.currency,
    synthetic: circles.placeSet.synthetic,
    snapshot: takeSnapshot(scope),
  };
}

async function queryPage(scope: Scope, request: PageRequest, options: SearchOptions): Promise<Described> {
  const { offset, limit } = request;
  const { signal } = options;
  const end = offset + limit;
  const sortKey = buildSortKey(request, scope.ranges);
  const strategy = chooseStrategy(scope, end, options.force, sortKey.weighsDistance);
  const report = (list: Strategy["list"]): void => reportStrategy("list", { ...strategy, list }, options);

  const list = { scope, strategy, sortKey, end, signal };
  const found = strategy.list === "measure-all" ? undefined : await rankShortlist(list, strategy.list);
  if (found?.isSure) {
    report(found.source);
    return describePage(scope, found.rows.slice(offset), signal);
  }
  const matches =
    found?.rows.length === end
      ? await selectWithRivals(list, found.rows)
      : (await prepareJoin(scope, strategy, { lane: "list", signal })).nearest(RANKED_POINT);
  report("measure-all");
  const order = sortKey.order(sql`share`, NEAREST_CHORD);
  const page = sql`FROM (${matches}) ORDER BY ${order} LIMIT ${param("UInt64", limit)} OFFSET ${param("UInt64", offset)}`;
  if (limit <= SHORT_PAGE)
    return describePage(
      scope,
      await select(sql`SELECT ${RANKED_COLUMNS} ${page}`, { lane: chooseLane(strategy, "list"), signal }),
      signal,
    );
  const described = describeMatches(scope, sql`SELECT version, key, nearest, share ${page}`);
  return selectFresh(
    sql`SELECT * EXCEPT (version, extra) FROM (${described}) ORDER BY ${orderMatches(request, scope.ranges)}`,
    { lane: "heavy", signal },
  );
}
