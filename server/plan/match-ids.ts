import { qualifiedId } from "@/lib/billboard-choice";
import { possibleIds, readIds } from "@/lib/id-list";
import type { MatchedIds } from "@/lib/plan-request";
import { select } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { datasetNameSql } from "../conditions/id-sql";
import { inventoryCondition, type Scope } from "../search";

/** Without case, or the zeros that a spreadsheet drops from a number. */
const fold = (name: string): string => name.toLowerCase().replace(/^0+(?=\d+$)/, "");
/** Equal wherever `fold` is. */
const roughly = (id: Sql): Sql => sql`trim(LEADING '0' FROM lowerUTF8(${id}))`;

/** Looks up all that the `texts` could name, and returns a reader for any of them. An exact spelling wins over others. */
export async function idReader(
  scope: Scope,
  texts: string[],
  signal?: AbortSignal,
): Promise<(text: string) => MatchedIds> {
  const prefixes = ["", ...scope.billboardSets.map(({ name }) => `${name}/`)];
  const bare = possibleIds(texts).flatMap((name) =>
    prefixes
      .filter((prefix) => name.slice(0, prefix.length).toLowerCase() === prefix.toLowerCase())
      .map(({ length }) => name.slice(length)),
  );
  const query = sql`
    SELECT DISTINCT ${datasetNameSql(scope.billboardSets)} AS dataset, id FROM billboards
    WHERE ${inventoryCondition(scope)} AND ${roughly(sql`id`)} IN (SELECT ${roughly(sql`arrayJoin(${param("Array(String)", bare)})`)})
    ORDER BY dataset, id`;
  const rows = bare.length > 0 ? await select<{ dataset: string; id: string }>(query, { lane: "heavy", signal }) : [];

  const spellings = new Map<string, Set<string>>();
  for (const name of rows.flatMap((row) => [row.id, qualifiedId(row)]))
    spellings.set(fold(name), (spellings.get(fold(name)) ?? new Set<string>()).add(name));
  return (text) =>
    readIds(text, (name) => {
      const alike = spellings.get(fold(name));
      return alike && (alike.has(name) ? [name] : [...alike]);
    });
}
