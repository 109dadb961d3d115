import type { Breakdown, BreakdownRow } from "@/lib/coverage";
import { countRows, type SelectOptions, select } from "../clickhouse/select";
import { sql, trusted } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { onlyBillboards, type Scope, selectCovered, selectMatches } from "../search";

const LARGEST = sql`LIMIT 12`;

/** Coverage in the largest markets, and by each of the largest vendors alone. */
export async function queryBreakdown(scope: Scope, signal?: AbortSignal): Promise<Breakdown> {
  const options: SelectOptions = { lane: "heavy", signal };
  const byBillboards = async (field: "market" | "vendor"): Promise<BreakdownRow[]> => {
    const groups = await select<{ label: string; matched: number }>(
      sql`
        SELECT label, count() AS matched FROM (${await selectMatches(scope, sql`${trusted(field)} AS label`)})
        WHERE label != '' GROUP BY label ORDER BY matched DESC, label ${LARGEST}`,
      options,
    );
    const rows = [];
    for (const group of groups) {
      const alone = onlyBillboards(scope, { kind: "equals", field, value: group.label });
      rows.push({ ...group, covered: await countRows(await selectCovered(alone), options) });
    }
    return rows;
  };
  const markets = await select<BreakdownRow>(
    sql`
      SELECT market AS label, count() AS places, countIf(key IN (${await selectCovered(scope)})) AS covered
      FROM places WHERE ${placeCondition(scope.circles)} AND market != ''
      GROUP BY market ORDER BY places DESC, label ${LARGEST}`,
    options,
  );
  // Many lists of shops name no market, and then the billboards' will do.
  return {
    markets: markets.length > 0 ? markets : await byBillboards("market"),
    vendors: await byBillboards("vendor"),
  };
}
