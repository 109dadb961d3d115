import type { Billboard, OtherOffer } from "@/lib/search-result";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { datasetNameSql } from "../conditions/id-sql";
import { inventoryCondition } from "./join";
import type { Scope } from "./scope";

const MAX_LISTED = 5;

/** The same for every offer of one billboard, in any letter case and with or without leading zeros. Empty for none. */
export const UNIT_KEY = sql`trim(LEADING '0' FROM lowerUTF8(unit))`;

type MarkOffers = <Row extends Billboard>(row: Row) => Row & { otherOffers?: OtherOffer[] };

/** Gives each billboard the cheapest other offers of its unit in the scope's datasets, if it has any. */
export async function markOtherOffers<Row extends Billboard>(
  scope: Scope,
  rows: Row[],
  signal?: AbortSignal,
): Promise<(Row & { otherOffers?: OtherOffer[] })[]> {
  const units = [...new Set(rows.flatMap(({ unit }) => unit || []))].sort();
  if (units.length === 0) return rows;
  const query = sql`SELECT arrayJoin(${param("Array(String)", units)}) AS unit`;
  return rows.map(await loadOtherOffers(scope, query, "list", signal));
}

/** The same for rows that are yet to be read. `units` is a query for their `unit`. */
export async function loadOtherOffers(
  scope: Scope,
  units: Sql,
  lane: "list" | "heavy",
  signal?: AbortSignal,
): Promise<MarkOffers> {
  const shared = await select<{ spellings: string[]; offers: [number | null, string, string, number, string][] }>(
    sql`
      SELECT groupUniqArray(unit) AS spellings,
        groupArraySorted(${param("UInt8", MAX_LISTED + 1)})((cost, ${datasetNameSql(scope.billboardSets)}, id, key, toString(vendor))) AS offers
      FROM billboards
      WHERE ${inventoryCondition(scope)} AND ${UNIT_KEY} != ''
        AND ${UNIT_KEY} IN (SELECT ${UNIT_KEY} FROM (${units}))
      GROUP BY ${UNIT_KEY} HAVING count() > 1`,
    { lane, signal },
  );
  const byUnit = new Map(shared.flatMap(({ spellings, offers }) => spellings.map((unit) => [unit, offers])));
  return (row) => {
    const others = byUnit
      .get(row.unit ?? "")
      ?.filter(([, dataset, , key]) => dataset !== row.dataset || key !== row.key);
    const otherOffers = others
      ?.slice(0, MAX_LISTED)
      .map(([cost, dataset, id, , vendor]) => ({ dataset, id, cost, ...(vendor && { vendor }) }));
    return otherOffers ? { ...row, otherOffers } : row;
  };
}
