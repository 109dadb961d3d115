// Filters, exclusions and removals never change the geometry. They become one bit a row, 64 to a `word`.

import { allOf, param, type Sql, sql } from "../../clickhouse/sql";
import type { Condition } from "../../conditions/condition";
import { conditionSql } from "../../conditions/condition-sql";
import type { StoredDataset } from "../../datasets/catalogue";
import { cachedTable } from "../../datasets/scratch-cache";
import { selectImported, selectRows } from "../../datasets/select-rows";
import { unionAll } from "../join-part";
import { findRow, type Tree } from "./tree-sql";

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

/** The name of the table of flags, or undefined if every row takes part. `excluded` are queries for runs of rows. */
export async function flagRows(
  dataset: StoredDataset,
  conditions: Condition[],
  excluded: Sql[],
): Promise<string | undefined> {
  // Each exclusion is kept by itself, so that a change of filter does not join it again.
  const dropped = await Promise.all(
    excluded.map(async (runs) => {
      const words = sql`SELECT word, groupBitOr(${RUN_BITS}) FROM (${runs}) ARRAY JOIN ${EACH_WORD} GROUP BY word UNION ALL SELECT 0, 0`;
      const table = param("Identifier", await cachedTable(sql`word UInt32, dropped UInt64`, sql`Log`, words));
      return sql`SELECT word, dropped FROM ${table} WHERE ${failIfLost(sql`(SELECT count() FROM ${table})`)} = 0`;
    }),
  );
  if (conditions.length > 0 || dataset.edits.some(({ removes }) => removes !== null)) {
    const takesPart = allOf(selectRows([dataset]), ...conditions.map(conditionSql));
    dropped.push(sql`
      SELECT ${toWord(sql`row`)} AS word, bitShiftLeft(toUInt64(1), bitAnd(row, 63)) AS dropped
      FROM (SELECT ${findRow(dataset, sql`key`)} AS row FROM (SELECT key FROM billboards WHERE ${selectImported(dataset.version)} AND NOT (${takesPart})))`);
  }
  if (dropped.length === 0) return undefined;

  // The bits past the last row stay set, so that every row has a next one.
  const everyWord = sql`SELECT toUInt32(number) AS word, toUInt64(0) AS dropped FROM numbers(${param("UInt32", Math.floor(dataset.importedRows / 64) + 2)})`;
  return cachedTable(
    sql`word UInt32, bits UInt64, next_row UInt32`,
    sql`Join(ANY, LEFT, word)`,
    sql`
      SELECT word, bits, min(if(bits = 0, 4294967295, toUInt32(word * 64 + ${lowestBit(sql`bits`)}))) OVER (ORDER BY word DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
      FROM (SELECT word, bitNot(groupBitOr(dropped)) AS bits FROM (${unionAll([everyWord, ...dropped])}) GROUP BY word)`,
  );
}

/** From runs, gives `row` for each of their rows that takes part, with the columns `carried`. */
export function expandRuns({ flags }: Tree, runs: Sql, carried = sql`1`): Sql {
  if (!flags) return sql`SELECT row, ${carried} FROM (${runs}) ARRAY JOIN range(first_row, end_row) AS row`;
  const word = sql`toUInt32(word + ${failIfLost(readWord(flags, sql`'next_row'`, sql`toUInt32(0)`))})`;
  return sql`
    SELECT word * 64 + bit AS row, ${carried} FROM (${runs})
    ARRAY JOIN ${EACH_WORD}
    ARRAY JOIN bitPositionsToArray(bitAnd(${RUN_BITS}, ${readWord(flags, sql`'bits'`, word)})) AS bit`;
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
