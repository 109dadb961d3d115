import type { Weights } from "@/lib/score";
import { type SelectOptions, select } from "../clickhouse/select";
import { joinSql, param, type Sql, sql } from "../clickhouse/sql";
import { type Band, buildSortKey, findBand, type Scope, type ScoredPoint } from "../search";
import { POINT_COLUMNS, type SortColumn, type SortedRows, selectSorted } from "./select-sorted";

export type Run = Record<"offset" | "limit", number>;

/** Sorting for this many rows takes no longer than for one page, and serves the next pages too. */
const BLOCK = 2000;

/** A run of the matches in a column's order. Equal values go by reach and cost, as the ranking does. */
export async function listSorted(
  scope: Scope,
  weights: Weights,
  { column, isDescending }: { column: SortColumn; isDescending: boolean },
  { offset, limit }: Run,
  signal?: AbortSignal,
): Promise<ScoredPoint[]> {
  const options = { lane: "heavy", signal } as const;
  const start = Math.floor(offset / BLOCK) * BLOCK;
  const block = { offset: start, limit: Math.ceil((offset + limit) / BLOCK) * BLOCK - start };
  const sorted = await selectSorted(scope, column);
  const band = start > 0 ? await findSortedBand(sorted, isDescending, block, options) : undefined;
  const penalty = buildSortKey({ ...weights, closenessWeight: 0 }, scope.ranges).penalty();
  const order = listGiven(band?.order ?? orderValues(sorted, isDescending), sorted.ties, penalty, sql`version, key`);
  const rows = await select<ScoredPoint>(
    sql`
      SELECT ${POINT_COLUMNS} FROM (${sorted.rows}) WHERE ${band?.only ?? sql`1`} ORDER BY ${order}
      LIMIT ${param("UInt64", block.limit)} OFFSET ${param("UInt64", start - (band?.before ?? 0))}`,
    options,
  );
  return rows.slice(offset - start, offset - start + limit);
}

const listGiven = (...terms: (Sql | undefined)[]): Sql =>
  joinSql(
    terms.filter((term) => term !== undefined),
    ", ",
  );

const toDirection = (isDescending: boolean): Sql => (isDescending ? sql`DESC` : sql`ASC`);

/** Text goes as people read it: "b2" comes before "B10", and "É" beside "E". Unknown values are last. */
function orderValues({ number, text }: Pick<SortedRows, "number" | "text">, isDescending: boolean): Sql {
  const direction = toDirection(isDescending);
  // U+FFFF collates after every text. With a term of its own for blanks, sorting ids takes five times as long.
  const blank = isDescending ? sql`''` : sql`char(239, 191, 191)`;
  return listGiven(
    number && sql`${number} ${direction} NULLS LAST`,
    // The hash keeps apart texts that read alike, such as "b2" and "b02".
    text && sql`if(${text} = '', ${blank}, toString(${text})) ${direction} COLLATE 'en-u-kn-true', cityHash64(${text})`,
  );
}

/** The rows that a deep page is among. `order` is a cheaper way to sort them, if there is one. */
async function findSortedBand(
  sorted: SortedRows,
  isDescending: boolean,
  run: Run,
  options: SelectOptions,
): Promise<Band & { order?: Sql }> {
  const { rows, number = sql`0`, text } = sorted;
  if (!text) {
    // A float's bits grow with its size. Those of a Float32 fit a JSON number, and only widen the band.
    const bits = sql`toInt64(reinterpretAsInt32(toFloat32(abs(ifNull(${number}, 0)))))`;
    const integer = sql`ifNull(${isDescending ? sql`-1` : sql`1`} * sign(${number}) * ${bits}, 4294967296)`;
    return findBand(rows, integer, run, options);
  }
  // Comparing texts is slow, so each distinct one is sorted once, and its hash stands for it after that.
  const hash = (value: Sql, label: Sql): Sql => sql`cityHash64(ifNull(toFloat64(${value}), inf), toString(${label}))`;
  const own = { number: sql`own_number`, text: sql`own_text` };
  const order = orderValues(sorted.number ? own : { text: own.text }, isDescending);
  // Texts in the order of their bytes need few comparisons more. The LIMIT stops ClickHouse from dropping that sort.
  const values = await select<{ hash: string; before: number }>(
    sql`
      SELECT toString(${hash(own.number, own.text)}) AS hash,
        sum(count) OVER (ORDER BY ${order} ROWS UNBOUNDED PRECEDING) - count AS before
      FROM (
        SELECT toFloat64(${number}) AS own_number, ${text} AS own_text, count() AS count
        FROM (${rows}) GROUP BY own_number, own_text ORDER BY own_text ${toDirection(isDescending)} LIMIT 4294967295
      )
      QUALIFY before + count > ${param("UInt64", run.offset)} AND before < ${param("UInt64", run.offset + run.limit)}
      ORDER BY before`,
    options,
  );
  const hashes = param("Array(UInt64)", `[${values.map((value) => value.hash)}]`);
  const row = hash(number, text);
  return { only: sql`${row} IN ${hashes}`, before: values[0]?.before ?? 0, order: sql`indexOf(${hashes}, ${row})` };
}
