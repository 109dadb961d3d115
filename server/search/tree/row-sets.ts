// A set of a tree's rows is one bit a row, 64 to a `word`. Filters, exclusions and removals become such a set, the
// flags, so that they never change the geometry.

import { jsonParam } from "../../clickhouse/json-param";
import type { SelectOptions } from "../../clickhouse/select";
import { BLOCK_ROWS } from "../../clickhouse/settings";
import { param, type Sql, sql } from "../../clickhouse/sql";
import type { Condition } from "../../conditions/condition";
import { conditionSql } from "../../conditions/condition-sql";
import type { StoredDataset } from "../../datasets/catalogue";
import { cachedTable, type TableRecipe } from "../../datasets/scratch-cache";
import { FIRST_EDIT_ID, selectImported } from "../../datasets/select-rows";
import { unionAll } from "../join-part";
import { blocksOf } from "./block-size";
import { findRow, hasKey, type Tree } from "./tree-sql";

const ONES = sql`18446744073709551615`;
const toWord = (row: Sql): Sql => sql`toUInt32(bitShiftRight(${row}, 6))`;
const readWord = (flags: string, column: Sql, word: Sql): Sql =>
  sql`joinGet(${param("String", flags)}, ${column}, ${word})`;
/** A crash of ClickHouse's machine can empty a table that was not synced. That must never pass for an answer. */
const failIfLost = (neverZero: Sql): Sql => sql`throwIf(${neverZero} = 0)`;
const lowestBit = (bits: Sql): Sql => sql`bitCount(bitXor(${bits}, ${bits} - 1)) - 1`;

/** For rows of a run from `first_row` to before `end_row`: a row for each `word` of it, and the run's bits there. */
const EACH_WORD = sql`range(${toWord(sql`first_row`)}, ${toWord(sql`end_row + 63`)}) AS word`;
const RUN_BITS = sql`bitAnd(
  bitShiftLeft(${ONES}, toUInt8(greatest(first_row - word * 64, 0))), bitShiftRight(${ONES}, toUInt8(greatest(word * 64 + 64 - end_row, 0))))`;

/** A query for `word` and `bits` of the rows in some runs, which may overlap. */
export function toWords(runs: Sql): Sql {
  return sql`SELECT word, groupBitOr(${RUN_BITS}) AS bits FROM (${runs}) ARRAY JOIN ${EACH_WORD} GROUP BY word`;
}

/** The added row marks the table as whole. Threads share a Log table out by its blocks, so those are small. */
export const wordsTable = (words: Sql): TableRecipe => ({
  columns: sql`word UInt32, bits UInt64`,
  engine: sql`Log`,
  rows: sql`
    SELECT * FROM (SELECT * FROM (${words} UNION ALL SELECT 0, 0) ${blocksOf(BLOCK_ROWS)})
    ORDER BY word ${blocksOf(2048)}`,
  keepsBlocks: true,
});

export function readWords(name: string): Sql {
  const table = param("Identifier", name);
  return sql`SELECT word, bits FROM ${table} WHERE ${failIfLost(sql`(SELECT count() FROM ${table})`)} = 0`;
}

/** The name of the table of flags, or undefined if every row takes part. `excluded` are queries for words. */
export async function flagRows(
  dataset: StoredDataset,
  conditions: Condition[],
  excluded: Sql[],
  options: SelectOptions,
): Promise<string | undefined> {
  const keyWords = (keys: Sql): Sql => sql`
    SELECT ${toWord(sql`row`)} AS word, groupBitOr(bitShiftLeft(toUInt64(1), bitAnd(row, 63))) AS bits
    FROM (SELECT ${findRow(dataset, sql`key`)} AS row FROM (${keys})) GROUP BY word`;
  const refused = conditions.map((condition) =>
    keyWords(
      sql`SELECT key FROM billboards WHERE ${selectImported(dataset.version)} AND NOT (${conditionSql(condition)})`,
    ),
  );
  // Each is kept by itself, so that a change of one filter runs no other again.
  const dropped = await Promise.all(
    [...excluded, ...refused].map(async (words) => readWords(await cachedTable(wordsTable(words), options))),
  );
  const removed = dataset.edits.flatMap(({ removes }) => (removes !== null && removes < FIRST_EDIT_ID ? removes : []));
  // A restored version lacks the rows that had been removed.
  if (removed.length > 0)
    dropped.push(
      keyWords(sql`SELECT arrayJoin(${jsonParam("Array(UInt32)", removed)}) AS key WHERE ${hasKey(dataset)}`),
    );
  if (dropped.length === 0) return undefined;

  // The bits past the last row stay set, so that every row has a next one.
  const everyWord = sql`SELECT toUInt32(number) AS word, toUInt64(0) AS bits FROM numbers(${param("UInt32", Math.floor(dataset.importedRows / 64) + 2)})`;
  const rows = sql`
    SELECT word, kept, min(if(kept = 0, 4294967295, toUInt32(word * 64 + ${lowestBit(sql`kept`)}))) OVER (ORDER BY word DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
    FROM (SELECT word, bitNot(groupBitOr(bits)) AS kept FROM (${unionAll([everyWord, ...dropped])}) GROUP BY word)`;
  return cachedTable(
    { columns: sql`word UInt32, bits UInt64, next_row UInt32`, engine: sql`Join(ANY, LEFT, word)`, rows },
    options,
  );
}

/** Those of a `word`'s bits whose rows take part. */
function keepFlagged({ flags }: Tree, bits: Sql): Sql {
  if (!flags) return bits;
  const word = sql`toUInt32(word + ${failIfLost(readWord(flags, sql`'next_row'`, sql`toUInt32(0)`))})`;
  return sql`bitAnd(${bits}, ${readWord(flags, sql`'bits'`, word)})`;
}

/** From words, gives `row` for each of their rows that takes part. */
export function expandWords(tree: Tree, words: Sql): Sql {
  return sql`SELECT word * 64 + bit AS row FROM (${words}) ARRAY JOIN bitPositionsToArray(${keepFlagged(tree, sql`bits`)}) AS bit`;
}

/** From runs, gives `row` for each of their rows that takes part, with the columns `carried`. */
export function expandRuns(tree: Tree, runs: Sql, carried: Sql): Sql {
  if (!tree.flags) return sql`SELECT row, ${carried} FROM (${runs}) ARRAY JOIN range(first_row, end_row) AS row`;
  return sql`
    SELECT word * 64 + bit AS row, ${carried} FROM (${runs})
    ARRAY JOIN ${EACH_WORD} ARRAY JOIN bitPositionsToArray(${keepFlagged(tree, RUN_BITS)}) AS bit`;
}

/** The first row, from this one on, that takes part. */
export function firstFlagged({ flags }: Tree, row: Sql): Sql {
  if (!flags) return row;
  const rest = sql`bitShiftRight(${readWord(flags, sql`'bits'`, toWord(row))}, bitAnd(${row}, 63))`;
  return sql`if(${rest} = 0, ${readWord(flags, sql`'next_row'`, toWord(row))}, toUInt32(${row} + ${lowestBit(rest)}))`;
}

/** Whether `row` takes part. */
export function isFlagged({ flags }: Tree): Sql {
  return flags ? sql`bitTest(${readWord(flags, sql`'bits'`, toWord(sql`row`))}, bitAnd(row, 63))` : sql`1`;
}
