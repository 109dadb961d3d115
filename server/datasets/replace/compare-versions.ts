import { FIELDS, FIELDS_BY_KIND, isAmountField } from "@/lib/fields";
import type { ImportChanges } from "@/lib/import-report";
import { selectFresh } from "../../clickhouse/select";
import { joinSql, param, type Sql, sql, trusted } from "../../clickhouse/sql";
import { execute } from "../../clickhouse/write";
import type { StoredDataset } from "../catalogue";
import { ON_DISK, SPILL, withScratchTables } from "../scratch-table";
import { selectRows } from "../select-rows";
import { noteRejections } from "./note-rejections";

export type RowChanges = Pick<ImportChanges, "new" | "gone" | "repriced" | "moved" | "changed" | "examples">;

const CHANGES = ["new", "gone", "repriced", "moved", "changed"] as const;
const SHOWN = {
  new: sql`, costAfter`,
  gone: sql`, costBefore`,
  repriced: sql`, costBefore, costAfter, setupBefore, setupAfter`,
  moved: sql``,
  changed: sql`, fields`,
};
const EXAMPLES = 50;
/** Less is a coordinate written with other decimals. */
const MOVED_M = 1;

/**
 * Compares two datasets as their users see them, with their edits. Rows that share an id pair off with their equals
 * first, then with those at their position, and then in order.
 */
export function compareVersions(
  before: StoredDataset,
  after: StoredDataset,
  signal?: AbortSignal,
): Promise<RowChanges> {
  const hasCosts = before.kind === "billboards";
  const costs = hasCosts
    ? sql`cost AS price, setupCost AS setup`
    : sql`CAST(NULL, 'Nullable(Float64)') AS price, price AS setup`;
  const fields = FIELDS_BY_KIND[before.kind].filter((field) => field !== "id" && !FIELDS[field].isMoney);
  const hashes = fields.map((field) =>
    isAmountField(field)
      ? sql`cityHash64(ifNull(${trusted(field)}, -1))`
      : sql`cityHash64(toString(${trusted(field)}))`,
  );
  const sharesCurrency = !before.currency || !after.currency || before.currency === after.currency;
  const side = (dataset: StoredDataset, isNew: Sql): Sql => sql`
    SELECT ${isNew} AS is_new, key, id, name, lat, lon, ${costs}, [${joinSql(hashes, ", ")}] AS others
    FROM ${trusted(dataset.kind)} WHERE ${selectRows([dataset])}`;

  return withScratchTables(async (create) => {
    const changed = await create(
      sql`change String, key UInt32, id String, name String, costBefore Nullable(Float64), costAfter Nullable(Float64),
        setupBefore Nullable(Float64), setupAfter Nullable(Float64), fields Array(String)`,
      ON_DISK,
    );
    const unpaired = await create(
      sql`is_new Bool, key UInt32, id String, name String, lat Float64, lon Float64, price Nullable(Float64),
        setup Nullable(Float64), others Array(UInt64)`,
      ON_DISK,
    );
    // The same number in another currency is another price.
    const currency = sharesCurrency ? sql`1` : sql`if(is_new, 2, 1)`;
    const unit = sql`${currency} * (ifNull(price, 0) + ifNull(setup, 0) > 0)`;
    const money = sql`cityHash64(ifNull(price, -1), ifNull(setup, -1), ${unit})`;
    const alike = sql`cityHash64(id, lat, lon, ${money}, others)`;
    const both = sql`(${side(before, sql`false`)} UNION ALL ${side(after, sql`true`)})`;
    await execute(
      sql`
        INSERT INTO ${unpaired} SELECT is_new, key, id, name, lat, lon, price, setup, others FROM (
          SELECT *, row_number() OVER (PARTITION BY alike, is_new ORDER BY key) AS nth,
            countIf(is_new) OVER (PARTITION BY alike) AS news, countIf(NOT is_new) OVER (PARTITION BY alike) AS olds
          FROM (SELECT *, ${alike} AS alike FROM ${both})
          WHERE alike IN (SELECT ${alike} AS alike FROM ${both} GROUP BY alike HAVING 2 * countIf(is_new) != count())
        ) WHERE nth > least(news, olds) ${SPILL}`,
      signal,
    );
    await execute(
      sql`
        INSERT INTO ${changed}
        SELECT arrayJoin(arrayFilter((change, holds) -> holds, ${param("Array(String)", CHANGES)},
          [olds = 0, news = 0, olds = news AND is_repriced, olds = news AND metres > ${param("UInt8", MOVED_M)}, olds = news AND notEmpty(differing)])),
          last_key, id, last_name, cost_before, cost_after, setup_before, setup_after, differing
        FROM (
          SELECT id, countIf(is_new) AS news, countIf(NOT is_new) AS olds, argMax(key, is_new) AS last_key, argMax(name, is_new) AS last_name,
            anyIf(price, NOT is_new) AS cost_before, anyIf(price, is_new) AS cost_after,
            anyIf(setup, NOT is_new) AS setup_before, anyIf(setup, is_new) AS setup_after, min(${money}) != max(${money}) AS is_repriced,
            arrayFilter((field, one, other) -> one != other, ${param("Array(String)", fields)}, min(others), max(others)) AS differing,
            greatCircleDistance(min(lon), min(lat), max(lon), max(lat)) AS metres
          FROM (
            SELECT *, row_number() OVER (PARTITION BY id, spot, is_new ORDER BY nth_here, key) AS nth FROM (
              SELECT *, if(nth_here <= least(news_here, olds_here), cityHash64(lat, lon), 0) AS spot FROM (
                SELECT *, row_number() OVER (PARTITION BY id, lat, lon, is_new ORDER BY key) AS nth_here,
                  countIf(is_new) OVER here AS news_here, countIf(NOT is_new) OVER here AS olds_here
                FROM ${unpaired} WINDOW here AS (PARTITION BY id, lat, lon)
              )
            )
          ) GROUP BY id, spot, nth
        ) ${SPILL}`,
      signal,
    );
    const options = { lane: "heavy", signal } as const;
    const summary: RowChanges = { new: 0, gone: 0, repriced: 0, moved: 0, changed: 0, examples: [] };
    const counts = sql`SELECT change, count() AS rows FROM ${changed} GROUP BY change`;
    for (const { change, rows } of await selectFresh<{ change: (typeof CHANGES)[number]; rows: number }>(
      counts,
      options,
    ))
      summary[change] = rows;
    for (const change of CHANGES.filter((each) => summary[each] > 0)) {
      const shown = hasCosts || change === "changed" ? SHOWN[change] : sql``;
      const query = sql`
        SELECT change, id, name ${shown} FROM ${changed} WHERE change = ${param("String", change)}
        ORDER BY key LIMIT ${param("UInt8", EXAMPLES)}`;
      const rows = await selectFresh<RowChanges["examples"][number]>(query, options);
      const examples = rows.map(({ setupBefore = null, setupAfter = null, ...row }) =>
        setupBefore === setupAfter && (sharesCurrency || !setupAfter) ? row : { ...row, setupBefore, setupAfter },
      );
      summary.examples.push(...(change === "gone" ? await noteRejections(examples, after, signal) : examples));
    }
    return summary;
  });
}
