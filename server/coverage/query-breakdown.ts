import type { Breakdown, BreakdownRow } from "@/lib/coverage";
import { countRows, type SelectOptions, select } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import type { Condition } from "../conditions/condition";
import { datasetNameSql } from "../conditions/id-sql";
import { onlyBillboards, type Scope, selectCovered, selectMatches } from "../search";

const LARGEST = sql`LIMIT 12`;

/** Coverage in the largest markets, and by each of the largest vendors alone. A dataset stands for a vendor that it does not name. */
export async function queryBreakdown(scope: Scope, signal?: AbortSignal): Promise<Breakdown> {
  const options: SelectOptions = { lane: "heavy", signal };
  const byBillboards = async (field: "market" | "vendor"): Promise<BreakdownRow[]> => {
    const label =
      field === "vendor" ? sql`if(vendor = '', ${datasetNameSql(scope.billboardSets)}, toString(vendor))` : sql`market`;
    const groups = await select<{ label: string; matched: number }>(
      sql`
        SELECT label, count() AS matched FROM (${await selectMatches(scope, sql`${label} AS label`)})
        WHERE label != '' GROUP BY label ORDER BY matched DESC, label ${LARGEST}`,
      options,
    );
    const rows = [];
    for (const group of groups) {
      const alone = onlyBillboards(scope, hasLabel(scope, field, group.label));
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

function hasLabel({ billboardSets }: Scope, field: "market" | "vendor", value: string): Condition {
  const named: Condition = { kind: "equals", field, value };
  const versions = billboardSets.filter(({ name }) => name === value).map(({ version }) => version);
  if (field === "market" || versions.length === 0) return named;
  const unnamed: Condition = {
    kind: "all",
    conditions: [
      { kind: "versions", versions },
      { ...named, value: "" },
    ],
  };
  return { kind: "any", conditions: [named, unnamed] };
}
