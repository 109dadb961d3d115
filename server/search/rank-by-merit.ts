import { countRows, type SelectOptions, selectOne } from "../clickhouse/select";
import { allOf, param, type Sql, sql } from "../clickhouse/sql";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { versionsOf } from "../datasets/rows-of";
import { CROWDED_KM2, matches, spreadKm2 } from "./matches";
import { MERIT, type Merit, type MeritSql, meritValue } from "./merit";
import { orderByNearest, type Page, type Placed, positionColumns } from "./order-by-nearest";
import { rankByDistance } from "./rank-by-distance";
import { billboardCount, isAsImported, onlyBillboards, type Scope } from "./scope";

/** Below this spread so few billboards match that a shortlist of all of them is no use. */
const RARE_KM2 = 100;
/** Rows past the page, to see where a tie ends. */
const SPARE = 30;

/** `slack` is how many billboards beyond the page it is still cheap to measure. */
export async function rankByMerit(scope: Scope, merit: MeritSql, page: Page, slack: number): Promise<Placed[]> {
  const end = page.offset + page.limit;
  const columns = sql`${positionColumns(scope)}, ${merit.columns}`;
  const bestOf = (source: Sql, length: number): Promise<Placed[]> =>
    orderByNearest(
      scope,
      sql`${source} ORDER BY ${MERIT} LIMIT ${param("UInt64", length)}`,
      { offset: 0, limit: end },
      length,
    );

  // Where matches are common, enough of the best billboards of all match, and no full join is needed.
  for (let length = firstShortlist(scope) * end + SPARE; length <= slack; ) {
    const table =
      hasContenders(scope) && length <= CONTENDER_DEPTH
        ? sql`contenders WHERE ${versionsOf(scope.billboardSets)}`
        : sql`billboards WHERE ${scope.billboards}`;
    const found = await bestOf(sql`SELECT ${columns} FROM ${table}`, length);
    if (found.length === end || length > billboardCount(scope)) return found.slice(page.offset);
    length = Math.ceil((1.5 * length * end) / found.length);
  }
  if (end + SPARE <= slack) {
    const found = await bestOf(sql`SELECT * FROM (${matches(scope, columns)})`, end + SPARE);
    if (found.length === end) return found.slice(page.offset);
  }
  return fromMatches(scope, merit, page, slack);
}

/** A filter or an edit can remove the billboards that kept others out of the contenders. */
function hasContenders(scope: Scope): boolean {
  return (
    isAsImported(scope) &&
    scope.billboardSets.every(({ reachRange, costRange }) => reachRange.length + costRange.length > 0)
  );
}

/** True if a few hundred contenders should fill a first page, which nothing beats for speed. */
export function hasQuickShortlist(scope: Scope): boolean {
  return hasContenders(scope) && firstShortlist(scope) <= 3;
}

/** How many billboards to try for each one wanted. It steers only the speed. */
function firstShortlist(scope: Scope): number {
  const spread = spreadKm2(scope);
  return spread > CROWDED_KM2 ? 1 : spread > 5000 ? 3 : spread > RARE_KM2 ? 15 : Number.POSITIVE_INFINITY;
}

/** Finds the merits at which the page begins and ends among all matches, then measures just that band. */
async function fromMatches(scope: Scope, merit: MeritSql, { offset, limit }: Page, slack: number): Promise<Placed[]> {
  const options: SelectOptions = { lane: "list", signal: scope.signal };
  const { rows, first, last, before } = await selectOne<{ rows: number; first: Merit; last: Merit; before: number }>(
    sql`
      SELECT count() AS rows, min(tier) - 1 AS before,
        CAST(min((${MERIT})), 'Tuple(String, String, String)') AS first,
        CAST(max((${MERIT})), 'Tuple(String, String, String)') AS last
      FROM (
        SELECT ${MERIT}, rank() OVER (ORDER BY ${MERIT}) AS tier
        FROM (SELECT * FROM (${matches(scope, merit.columns)}) ORDER BY ${MERIT} LIMIT ${param("UInt64", offset + limit)})
        QUALIFY row_number() OVER (ORDER BY ${MERIT}) > ${param("UInt64", offset)}
      )`,
    options,
  );
  if (rows === 0) return [];

  const [from, to] = [meritValue(first), meritValue(last)];
  const measure = (band: Sql, page: Page): Promise<Placed[]> =>
    orderByNearest(scope, matches(onlyBillboards(scope, band), sql`${positionColumns(scope)}, ${merit.columns}`), page);
  const tiedAtEnds = sql`SELECT 1 FROM billboards WHERE ${allOf(scope.billboards, sql`${merit.tuple} = ${from} OR ${merit.tuple} = ${to}`)}`;
  const start = { offset: offset - before, limit: rows };
  if ((await countRows(tiedAtEnds, options)) <= slack)
    return measure(sql`${merit.tuple} >= ${from} AND ${merit.tuple} <= ${to}`, start);

  // A crowd shares the first or last merit, as unpriced billboards do.
  const tied = (value: Sql, page: Page): Promise<Placed[]> =>
    rankByDistance(onlyBillboards(scope, sql`${merit.tuple} = ${value}`), page, slack);
  const head = await tied(from, start);
  if (head.length === rows) return head;
  const middle = await measure(sql`${merit.tuple} > ${from} AND ${merit.tuple} < ${to}`, { offset: 0, limit: rows });
  return [...head, ...middle, ...(await tied(to, { offset: 0, limit: rows - head.length - middle.length }))];
}
