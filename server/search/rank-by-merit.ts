import { countRows, type SelectOptions, selectOne } from "../db/select";
import { allOf, param, type Sql, sql } from "../db/sql";
import { matches } from "./matches";
import { MERIT, type Merit, type MeritSql, meritValue } from "./merit";
import { orderByNearest, type Page, type Placed, positionColumns } from "./order-by-nearest";
import { rankByDistance } from "./rank-by-distance";
import { onlyBillboards, type Scope } from "./scope";

/** `slack` is how many billboards beyond the page it is still cheap to measure. */
export async function rankByMerit(scope: Scope, merit: MeritSql, page: Page, slack: number): Promise<Placed[]> {
  return (await fromShortlist(scope, merit, page, slack)) ?? fromMatches(scope, merit, page, slack);
}

/** Tries only the best billboards of all. Where matches are common, enough of them match and no full join is needed. */
async function fromShortlist(
  scope: Scope,
  merit: MeritSql,
  { offset, limit }: Page,
  slack: number,
): Promise<Placed[] | undefined> {
  const end = offset + limit;
  const rows = scope.billboardSets.reduce((sum, dataset) => sum + dataset.rows, 0);
  for (let length = 3 * end; length <= slack; ) {
    const shortlist = sql`
      SELECT ${positionColumns(scope)}, ${merit.columns} FROM billboards WHERE ${scope.billboards}
      ORDER BY ${MERIT} LIMIT ${param("UInt64", length)}`;
    const found = await orderByNearest(scope, shortlist, { offset: 0, limit: end }, length);
    if (found.length === end || length > rows) return found.slice(offset);
    length = Math.ceil((1.5 * length * end) / found.length);
  }
  return undefined;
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
