import { selectFresh } from "../../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../../clickhouse/sql";
import { execute } from "../../clickhouse/write";
import type { Publication } from "../../records/record-types";
import type { StoredDataset } from "../catalogue";
import { ON_DISK, SPILL, withScratchTables } from "../scratch-table";
import { FIRST_EDIT_ID, selectImported } from "../select-rows";
import { STORED_COLUMNS } from "../stored-point";
import { fillVersion } from "../write-version";
import { ID_NUMBER, NEW_ID_PREFIX } from "./id-numbers";
import { type Matches, matchRows } from "./match-rows";

/** Further than this, a row with no name is not a corrected position but another billboard. */
const CORRECTION_M = 1000;
const IS_BLANK = sql`match(id, '^line [0-9]+$')`;

async function queryOne<Row>(query: Sql, signal: AbortSignal | undefined): Promise<Row> {
  return (await selectFresh<Row>(query, { lane: "heavy", signal }))[0] as Row;
}

/**
 * Pins, bans, prices and edits name ids, so an id must never pass to another row. Where the file has none to be trusted,
 * a row that was there before gets its old id and any other gets a number above `lastId`. Rows never change, so if any
 * id does, the version is copied under the held number `spare`.
 */
export async function keepIds(
  base: StoredDataset,
  staged: Publication & { lastId: number },
  spare: number,
  signal: AbortSignal | undefined,
): Promise<Publication> {
  const { kind, lastId, importedRows, rejected } = staged;
  const header = staged.reading?.columns.id;
  const rows = sql`${trusted(kind)} WHERE ${selectImported(staged.version)}`;
  const ids = await queryOne<{ blanks: number; numbers: number; first: number; last: number }>(
    sql`SELECT countIf(${IS_BLANK}) AS blanks, count(toUInt32OrNull(id)) AS numbers, min(toUInt32OrNull(id)) AS first, max(toUInt32OrNull(id)) AS last FROM ${rows}`,
    signal,
  );
  const span = ids.last - ids.first + 1;
  const isDense = ids.first <= 2 + rejected && span >= ids.numbers && span <= importedRows + rejected;
  const isCounter =
    ids.numbers > 0 && ids.numbers + ids.blanks === importedRows && (isDense || header === base.counterColumn);

  const assign = (needsId: Sql, ifShifted = false): Promise<Publication | undefined> =>
    withScratchTables(async (create) => {
      const matches = await matchRows(base, staged, needsId, create, signal);
      if (ifShifted && !(await hasShifted(matches, lastId, signal))) return undefined;
      const { news, pairs } = matches;
      const changed = await create(sql`changed_key UInt32, changed_id String`, ON_DISK);
      const isPartial = needsId === IS_BLANK;
      // A restored dataset lacks the rows that were removed from it, whose lines were their ids.
      const start = Math.max(lastId, base.importedRows + base.rejected + 1);
      const fresh = sql`concat(${param("String", isPartial ? NEW_ID_PREFIX : "")}, toString(${param("UInt64", start)} + row_number() OVER (ORDER BY key)))`;
      const count = await execute(
        sql`
          INSERT INTO ${changed} SELECT key, given FROM (
            SELECT n.key AS key, n.id AS id, p.id AS given FROM ${news} AS n JOIN ${pairs} AS p ON n.key = p.key
            UNION ALL SELECT key, id, ${fresh} FROM ${news} WHERE key NOT IN (SELECT key FROM ${pairs})
          ) WHERE given != id ${SPILL}`,
        signal,
      );
      const counter = ifShifted ? header : undefined;
      const facts = { ...(counter ? withCounterKept(staged, counter) : staged), hasAssignedIds: true };
      if (count === 0) return { ...staged, hasAssignedIds: true };
      const fill = async (): Promise<{ facts: Publication; result: undefined }> => {
        await copyRows(staged, spare, changed, counter, signal);
        return { facts, result: undefined };
      };
      const { publication } = await fillVersion(kind, spare, signal, fill);
      // The staged types were found with what the file showed of its numbers and dates.
      return { ...publication, columnTypes: { ...publication.columnTypes, ...staged.columnTypes } };
    });

  const renumbered = (!header || isCounter) && (await assign(sql`1`, !!header));
  return renumbered || (ids.blanks > 0 && (await assign(IS_BLANK))) || staged;
}

/** True if some row has another number now, or some number another row, or a number that was given up is back. */
async function hasShifted({ olds, news, pairs }: Matches, lastId: number, signal?: AbortSignal): Promise<boolean> {
  const unpaired = sql`(SELECT * FROM ${news} WHERE key NOT IN (SELECT key FROM ${pairs}) AND NOT ${IS_BLANK})`;
  const metres = sql`greatCircleDistance(n.lon, n.lat, o.lon, o.lat)`;
  const isSame = sql`if(n.name = '' OR o.name = '', ${metres} <= ${param("UInt32", CORRECTION_M)}, lowerUTF8(n.name) = lowerUTF8(o.name) OR ${metres} <= 1)`;
  const { signs } = await queryOne<{ signs: number }>(
    sql`
      SELECT count() AS signs FROM (
        SELECT n.key FROM (SELECT key, id FROM ${news} WHERE NOT ${IS_BLANK}) AS n JOIN ${pairs} AS p ON n.key = p.key WHERE n.id != p.id
        UNION ALL SELECT n.key FROM ${olds} AS o JOIN ${unpaired} AS n ON n.id = o.id GROUP BY n.key HAVING NOT max(${isSame})
        UNION ALL SELECT key FROM ${unpaired} WHERE ${ID_NUMBER} <= ${param("UInt64", lastId)} AND id NOT IN (SELECT id FROM ${olds})
          AND ${ID_NUMBER} > (SELECT max(${ID_NUMBER}) FROM ${olds} WHERE key < ${param("UInt32", FIRST_EDIT_ID)})
      )`,
    signal,
  );
  return signs > 0;
}

/** The counter is no longer the id, so it becomes a kept column. */
function withCounterKept(staged: Publication, header: string): Publication {
  const { id: _id, ...fieldHeaders } = staged.fieldHeaders ?? {};
  const { reading } = staged;
  const kept = new Set([header, ...staged.extraColumns]);
  return {
    ...staged,
    fieldHeaders,
    counterColumn: header,
    extraColumns: reading?.headers.filter((each) => kept.has(each)) ?? [...kept],
    reading: reading && { ...reading, columns: { ...reading.columns, id: undefined } },
  };
}

async function copyRows(
  { kind, version }: Publication,
  to: number,
  changed: Sql,
  counter: string | undefined,
  signal: AbortSignal | undefined,
): Promise<void> {
  const columns = STORED_COLUMNS[kind];
  const values: Record<string, Sql | undefined> = {
    version: param("UInt64", to),
    id: sql`if(changed_id = '', id, changed_id)`,
    extra: counter
      ? sql`mapUpdate(CAST(extra, 'Map(String, String)'), mapFilter((header, value) -> NOT ${IS_BLANK}, map(${param("String", counter)}, id)))`
      : undefined,
  };
  const names = trusted(columns.join(", "));
  await execute(
    sql`
      INSERT INTO ${trusted(kind)} (${names})
      SELECT ${joinSql(
        columns.map((column) => values[column] ?? trusted(column)),
        ", ",
      )}
      FROM (SELECT ${names} FROM ${trusted(kind)} WHERE ${selectImported(version)}) AS stored LEFT JOIN ${changed} AS ids ON key = changed_key`,
    signal,
  );
  await execute(
    sql`INSERT INTO rejects SELECT ${param("UInt64", to)}, * EXCEPT version FROM rejects WHERE version = ${param("UInt64", version)}`,
    signal,
  );
}
