import {
  FEW_BILLBOARDS,
  MANY_BILLBOARDS,
  PLACES_PAGE,
  type PlaceRow,
  type PlaceRows,
  type PlaceRowsRequest,
} from "@/lib/by-place";
import type { UncoveredPlace } from "@/lib/coverage";
import { DEFAULT_WEEKS } from "@/lib/flight";
import { listSoughtWords } from "@/lib/grid";
import type { MapPlace } from "@/lib/map-data";
import type { Weights } from "@/lib/score";
import type { Billboard } from "@/lib/search-result";
import { countRows, select } from "../clickhouse/select";
import { allOf, param, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { dropNullRadius, selectPlaces } from "../coverage/select-places";
import { placesWithCauses, uncoveredCondition } from "../coverage/uncovered-places";
import {
  buildSortKey,
  describePage,
  findRanks,
  onlyPlaces,
  type Scope,
  type ScoredPoint,
  searchCauses,
  selectMatchedPoints,
  selectPairs,
  toRowKey,
} from "../search";
import { toNearBillboard } from "./near-billboard";
import { placeContainsSql } from "./place-text-sql";

/** The search for only a few of its places. */
export function narrowToPlaces(scope: Scope, places: { key: number }[]): Scope {
  const { version } = scope.circles.placeSet;
  const { circles } = onlyPlaces(scope, { kind: "rows", rows: places.map(({ key }) => ({ version, key })) });
  return { ...scope, circles: { ...circles, count: places.length } };
}

/** A page of a search's places, each with its count of matches and the best of them. */
export async function pageMatchedPlaces(
  scope: Scope,
  weights: Weights,
  { find, offset, onlyUncovered, place: only }: Omit<PlaceRowsRequest, "source">,
  signal?: AbortSignal,
): Promise<PlaceRows> {
  const options = { lane: "heavy", signal } as const;
  const condition = allOf(
    placeContainsSql(listSoughtWords(find)),
    only === undefined ? undefined : sql`key = ${param("UInt32", only)}`,
    onlyUncovered ? await uncoveredCondition(scope) : undefined,
  );
  const [total, places] = await Promise.all([
    countRows(sql`SELECT 1 FROM places WHERE ${allOf(placeCondition(scope.circles), condition)}`, options),
    select<MapPlace>(
      sql`
        SELECT * FROM (${selectPlaces(scope.circles, condition)}) ORDER BY id COLLATE 'en-u-kn-true', key
        LIMIT ${param("UInt32", PLACES_PAGE)} OFFSET ${param("UInt64", offset)}`,
      options,
    ),
  ]);
  if (places.length === 0) return { total, offset, rows: [] };

  const page = narrowToPlaces(scope, places);
  const best = await select<ScoredPoint & Record<"place" | "count", number>>(
    sql`
      SELECT place, version, key, reach, cost, count() OVER (PARTITION BY place) AS count
      FROM (${await selectPairs(page)}) AS pairs
      JOIN (${await selectMatchedPoints(page, ["version", "key", "id", "reach", "cost"])}) AS points USING (version, key)
      ORDER BY ${buildSortKey(weights, scope.ranges).order(sql`share`, sql`share`)}
      LIMIT ${param("UInt32", only === undefined ? FEW_BILLBOARDS : MANY_BILLBOARDS.search)} BY place`,
    options,
  );
  const bare = places.filter(({ key }) => !best.some(({ place }) => place === key));
  const points = [...new Map(best.map((point) => [toRowKey(point), point])).values()];
  const [ranked, causes] = await Promise.all([
    findRanks(scope, weights, points, { signal }),
    findCauses(scope, bare, signal),
  ]);
  const described = await describePage(scope, ranked, signal);
  const byRow = new Map(
    ranked.map((row, index) => {
      const billboard = described[index] as Billboard;
      return [toRowKey(row), { ...billboard, price: billboard.cost, number: row.rank }];
    }),
  );
  const toRow = (place: MapPlace): PlaceRow => {
    const own = best.filter((point) => point.place === place.key);
    const billboards = own.flatMap((point) => byRow.get(toRowKey(point)) ?? []).sort((a, b) => a.number - b.number);
    return {
      ...dropNullRadius(causes.find(({ key }) => key === place.key) ?? place),
      count: own[0]?.count ?? 0,
      billboards: billboards.map((billboard) => toNearBillboard(billboard, place, DEFAULT_WEEKS)),
    };
  };
  return { total, offset, rows: places.map(toRow) };
}

async function findCauses(scope: Scope, places: MapPlace[], signal?: AbortSignal): Promise<UncoveredPlace[]> {
  if (places.length === 0) return [];
  const bare = narrowToPlaces(scope, places);
  return select(await placesWithCauses(bare, searchCauses(bare)), { lane: "heavy", signal });
}
