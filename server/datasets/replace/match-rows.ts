import type { DatasetKind } from "@/lib/dataset-kind";
import { FIELDS_BY_KIND, type Field, isAmountField } from "@/lib/fields";
import { selectFresh } from "../../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../../clickhouse/sql";
import { execute } from "../../clickhouse/write";
import type { Publication } from "../../records/record-types";
import type { StoredDataset } from "../catalogue";
import { type CreateTable, ON_DISK, SPILL } from "../scratch-table";
import { FIRST_EDIT_ID, selectAddedRows, selectImported } from "../select-rows";

/** With its position, these say which billboard or place a row is. Its other values only tell twins apart. */
const IDENTITY: Record<DatasetKind, Field[]> = {
  billboards: ["name", "format", "facing", "size", "unit"],
  places: ["name", "brand"],
};

const SIDE_COLUMNS = sql`
  key UInt32, id String, name String, lat Float64, lon Float64, spot UInt64, traits Array(UInt64), reach UInt64, cost UInt64`;

/** Scratch tables. `pairs` holds the key of each new row that is an old one, with that row's key and id. */
export interface Matches {
  olds: Sql;
  news: Sql;
  pairs: Sql;
}

/** Finds the old row that each of the new rows without a trusted id is. A row in doubt gets none. */
export async function matchRows(
  base: StoredDataset,
  staged: Publication,
  needsId: Sql,
  create: CreateTable,
  signal: AbortSignal | undefined,
): Promise<Matches> {
  const [olds, news] = [await create(SIDE_COLUMNS, ON_DISK), await create(SIDE_COLUMNS, ON_DISK)];
  const pairs = await create(sql`key UInt32, old_key UInt32, id String`, ON_DISK);
  const run = (statement: Sql): Promise<number> => execute(sql`${statement} ${SPILL}`, signal);
  const [table, described] = [trusted(base.kind), await describeRows(base, staged, signal)];
  const isNew = selectImported(staged.version);
  let unpaired = await run(sql`INSERT INTO ${news} SELECT ${described} FROM ${table} WHERE ${isNew} AND ${needsId}`);
  await run(sql`
    INSERT INTO ${olds} SELECT * FROM (
      SELECT ${described} FROM ${table} WHERE ${selectImported(base.version)}
      UNION ALL SELECT ${described} FROM ${table} WHERE ${selectAddedRows([base])}
    ) WHERE id NOT IN (SELECT id FROM ${table} WHERE ${isNew} AND NOT (${needsId}))`);

  const isImported = sql`key < ${param("UInt32", FIRST_EDIT_ID)}`;
  const [isFreeNew, isFreeOld] = [
    sql`key NOT IN (SELECT key FROM ${pairs})`,
    sql`key NOT IN (SELECT old_key FROM ${pairs})`,
  ];
  const pairBy = (likeness: Sql, condition: Sql, isCandidate = sql`${isImported} AND ${isFreeOld}`): Sql => {
    const ranked = (side: Sql, isFree: Sql): Sql => sql`(
      SELECT key, id, alike, row_number() OVER (PARTITION BY alike ORDER BY key) AS nth, count() OVER (PARTITION BY alike) AS total
      FROM (SELECT key, id, cityHash64(${likeness}) AS alike FROM ${side} WHERE ${isFree}))`;
    return sql`
      SELECT n.key, o.key, o.id FROM ${ranked(news, isFreeNew)} AS n
      JOIN ${ranked(olds, isCandidate)} AS o ON n.alike = o.alike AND n.nth = o.nth WHERE ${condition}`;
  };
  const ownTraits = (side: Sql, isCandidate: Sql): Sql => sql`(
    SELECT spot, arrayJoin(arrayPushBack(traits, reach)) AS trait, any(key) AS own_key, any(id) AS own_id FROM ${side}
    WHERE ${isCandidate} AND spot IN (SELECT spot FROM ${news} WHERE ${isFreeNew} AND spot IN (SELECT spot FROM ${olds} WHERE ${isFreeOld}))
    GROUP BY spot, trait HAVING count() = 1)`;
  const areAlone = sql`n.total = 1 AND o.total = 1`;
  const passes = [
    pairBy(sql`spot`, areAlone),
    pairBy(sql`spot, traits, reach, cost`, sql`1`),
    pairBy(sql`spot, traits, reach`, sql`n.total = o.total`),
    // Twins whose status changed, say: by the values that only one of them has, if all of those agree.
    sql`
      SELECT key, old_key, id FROM (
        SELECT *, count() OVER (PARTITION BY key) + count() OVER (PARTITION BY old_key) AS claims FROM (
          SELECT DISTINCT n.own_key AS key, o.own_key AS old_key, o.own_id AS id FROM ${ownTraits(news, sql`1`)} AS n
          JOIN ${ownTraits(olds, isImported)} AS o ON n.spot = o.spot AND n.trait = o.trait
          WHERE n.own_key NOT IN (SELECT key FROM ${pairs}) AND o.own_key NOT IN (SELECT old_key FROM ${pairs})
        )
      ) WHERE claims = 2`,
    pairBy(sql`spot, traits`, sql`n.total = o.total`),
    // The file may have caught up with a point that was moved or added by hand.
    pairBy(sql`spot`, areAlone, sql`NOT (${isImported}) AND id NOT IN (SELECT id FROM ${pairs})`),
  ];
  for (const pass of passes) if (unpaired > 0) unpaired -= await run(sql`INSERT INTO ${pairs} ${pass}`);
  return { olds, news, pairs };
}

/** A field or a column that only one of the two versions has says nothing. */
async function describeRows(base: StoredDataset, staged: Publication, signal: AbortSignal | undefined): Promise<Sql> {
  const { kind } = base;
  const texts = FIELDS_BY_KIND[kind].filter((field) => field !== "id" && !isAmountField(field));
  const stated = await selectFresh<Record<string, number>>(
    sql`SELECT ${trusted(texts.map((field) => `max(${field} != '') AS has_${field}`).join(", "))}
      FROM ${trusted(kind)} WHERE ${selectImported(base.version, staged.version)} GROUP BY version`,
    { lane: "heavy", signal },
  );
  const shared = texts.filter((field) => stated.every((version) => version[`has_${field}`]));
  const identity = shared
    .filter((field) => IDENTITY[kind].includes(field))
    .map((field) => sql`lowerUTF8(${trusted(field)})`);
  const others = shared
    .filter((field) => !IDENTITY[kind].includes(field))
    .map((field) => trusted(`cityHash64('${field}', ${field})`));
  const headers = param(
    "Array(String)",
    staged.extraColumns.filter((header) => base.extraColumns.includes(header)),
  );
  const amounts =
    kind === "billboards"
      ? sql`cityHash64(ifNull(reach, 0)), cityHash64(ifNull(cost, 0))`
      : sql`0 AS no_reach, 0 AS no_cost`;
  return sql`
    key, id, name, lat, lon, cityHash64(${joinSql([sql`toInt32(round(lat * 1e5)), toInt32(round(lon * 1e5))`, ...identity], ", ")}),
    arraySort(arrayConcat(CAST([${joinSql(others, ", ")}], 'Array(UInt64)'),
      arrayFilter((hash, header) -> has(${headers}, header), arrayMap((header, value) -> cityHash64(header, value), mapKeys(extra), mapValues(extra)), mapKeys(extra)))),
    ${amounts}`;
}
