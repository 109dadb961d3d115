import { countRows, type SelectOptions, selectOne } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { selectVersions } from "../datasets/select-rows";
import { CROWDED_KM2, matches, spreadKm2 } from "./matches";
import { orderByNearest, type Page, positionColumns, type RankedRow } from "./order-by-nearest";
import { rankByDistance } from "./rank-by-distance";
import { billboardCount, isAsImported, onlyBillboards, type Scope } from "./scope";
import { SORT_KEY, type SortKey, type SortKeySql, sortKeyValue } from "./sort-key";

/** Below this spread so few billboards match that a shortlist of the best overall would miss them. */
const RARE_KM2 = 100;
/** Rows past the page, to see where a tie ends. */
const SPARE = 30;

/** `slack` is how many billboards beyond the page it is still cheap to measure. */
export async function rankBySortKey(
  scope: Scope,
  sortKey: SortKeySql,
  page: Page,
  slack: number,
): Promise<RankedRow[]> {
  const end = page.offset + page.limit;
  const columns = sql`${positionColumns(scope)}, ${sortKey.columns}`;
  const rankShortlist = (source: Sql, length: number): Promise<RankedRow[]> =>
    orderByNearest(
      scope,
      sql`${source} ORDER BY ${SORT_KEY} LIMIT ${param("UInt64", length)}`,
      { offset: 0, limit: end },
      length,
    );

  // When matches are common, a shortlist of the best billboards fills the page, so no full join is needed.
  for (let length = firstShortlist(scope) * end + SPARE; length <= slack; ) {
    const table =
      hasContenders(scope) && length <= CONTENDER_DEPTH
        ? sql`contenders WHERE ${selectVersions(scope.billboardSets)}`
        : sql`billboards WHERE ${scope.billboards}`;
    const found = await rankShortlist(sql`SELECT ${columns} FROM ${table}`, length);
    if (found.length === end || length > billboardCount(scope)) return found.slice(page.offset);
    length = Math.ceil((1.5 * length * end) / found.length);
  }
  if (end + SPARE <= slack) {
    const found = await rankShortlist(sql`SELECT * FROM (${matches(scope, columns)})`, end + SPARE);
    if (found.length === end) return found.slice(page.offset);
  }
  return fromMatches(scope, sortKey, page, slack);
}

/** A filter or an edit can remove the billboards that kept others out of the contenders. */
function hasContenders(scope: Scope): boolean {
  return (
    isAsImported(scope) &&
    scope.billboardSets.every(({ reachRange, costRange }) => reachRange.length + costRange.length > 0)
  );
}

/** True if a few hundred contenders should fill the first page, which is the fastest way to rank. */
export function hasQuickShortlist(scope: Scope): boolean {
  return hasContenders(scope) && firstShortlist(scope) <= 3;
}

/** How many billboards to try for each one wanted. This affects the speed, never the result. */
function firstShortlist(scope: Scope): number {
  const spread = spreadKm2(scope);
  return spread > CROWDED_KM2 ? 1 : spread > 5000 ? 3 : spread > RARE_KM2 ? 15 : Number.POSITIVE_INFINITY;
}

/** Finds the sort keys of the page's first and last matches, then measures distances only between those keys. */
async function fromMatches(
  scope: Scope,
  sortKey: SortKeySql,
  { offset, limit }: Page,
  slack: number,
): Promise<RankedRow[]> {
  const options: SelectOptions = { lane: "list", signal: scope.signal };
  const { rows, first, last, before } = await selectOne<{
    rows: number;
    first: SortKey;
    last: SortKey;
    before: number;
  }>(
    sql`
      SELECT count() AS rows, min(tier) - 1 AS before,
        CAST(min((${SORT_KEY})), 'Tuple(String, String, String)') AS first,
        CAST(max((${SORT_KEY})), 'Tuple(String, String, String)') AS last
      FROM (
        SELECT ${SORT_KEY}, rank() OVER (ORDER BY ${SORT_KEY}) AS tier
        FROM (SELECT * FROM (${matches(scope, sortKey.columns)}) ORDER BY ${SORT_KEY} LIMIT ${param("UInt64", offset + limit)})
        QUALIFY row_number() OVER (ORDER BY ${SORT_KEY}) > ${param("UInt64", offset)}
      )`,
    options,
  );
  if (rows === 0) return [];

  const [from, to] = [sortKeyValue(first), sortKeyValue(last)];
  const measure = (band: Sql, page: Page): Promise<RankedRow[]> =>
    orderByNearest(
      scope,
      matches(onlyBillboards(scope, band), sql`${positionColumns(scope)}, ${sortKey.columns}`),
      page,
    );
  const tiedAtEnds = sql`SELECT 1 FROM billboards WHERE ${allOf(scope.billboards, sql`${sortKey.tuple} = ${from} OR ${sortKey.tuple} = ${to}`)}`;
  const start = { offset: offset - before, limit: rows };
  if ((await countRows(tiedAtEnds, options)) <= slack)
    return measure(sql`${sortKey.tuple} >= ${from} AND ${sortKey.tuple} <= ${to}`, start);

  // Many billboards share the first or last sort key, as unpriced ones do, so those are ranked by distance.
  const tied = (value: Sql, page: Page): Promise<RankedRow[]> =>
    rankByDistance(onlyBillboards(scope, sql`${sortKey.tuple} = ${value}`), page, slack);
  const head = await tied(from, start);
  if (head.length === rows) return head;
  const middle = await measure(sql`${sortKey.tuple} > ${from} AND ${sortKey.tuple} < ${to}`, {
    offset: 0,
    limit: rows,
  });
  return [...head, ...middle, ...(await tied(to, { offset: 0, limit: rows - head.length - middle.length }))];
}
