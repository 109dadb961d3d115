import type { Breakdown, BreakdownRow } from "@/lib/coverage";
import { countRows, type SelectOptions, select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { coveredPlaces } from "../search/covered-places";
import { matches } from "../search/matches";
import { onlyBillboards, type Scope } from "../search/scope";

const LARGEST = sql`LIMIT 12`;

/** Coverage in the largest markets, and by each of the largest vendors alone. */
export async function queryBreakdown(scope: Scope): Promise<Breakdown> {
  const options: SelectOptions = { lane: "heavy", signal: scope.signal };
  const byBillboards = async (column: Sql): Promise<BreakdownRow[]> => {
    const groups = await select<{ label: string; matched: number }>(
      sql`SELECT label, count() AS matched FROM (${matches(scope, sql`${column} AS label`)}) WHERE label != '' GROUP BY label ORDER BY matched DESC, label ${LARGEST}`,
      options,
    );
    const rows = [];
    for (const group of groups) {
      rows.push({
        ...group,
        covered: await countRows(
          coveredPlaces(onlyBillboards(scope, sql`${column} = ${param("String", group.label)}`)),
          options,
        ),
      });
    }
    return rows;
  };
  const markets = await select<BreakdownRow>(
    sql`
      SELECT market AS label, count() AS places, countIf(key IN (${coveredPlaces(scope)})) AS covered
      FROM places WHERE ${scope.places} AND market != '' GROUP BY market ORDER BY places DESC, label ${LARGEST}`,
    options,
  );
  // Many lists of shops name no market, and then the billboards' will do.
  return {
    markets: markets.length > 0 ? markets : await byBillboards(sql`market`),
    vendors: await byBillboards(sql`vendor`),
  };
}
