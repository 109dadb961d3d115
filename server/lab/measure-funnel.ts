import type { Funnel } from "@/lib/lab";
import { type SelectOptions, selectFresh } from "../clickhouse/select";
import { searchSettings } from "../clickhouse/settings";
import { inline, param, type Sql, sql } from "../clickhouse/sql";
import { placeCondition } from "../conditions/circles-sql";
import { billboardCondition, candidatePairs, type Scope, selectMatchedPoints } from "../search";
import { describeWhereToRun } from "./describe-where-to-run";

/** Counts the pairs left at each stage of the search. The cache is bypassed, so that the times are real. */
export async function measureFunnel(scope: Scope, signal?: AbortSignal): Promise<Funnel> {
  const options: SelectOptions = { lane: "heavy", signal };
  const stage = async (name: string, query: Sql): Promise<Funnel["stages"][number]> => {
    const began = performance.now();
    const [row] = await selectFresh<Record<string, number>>(query, options);
    return { name, count: Object.values(row ?? {})[0] ?? 0, ms: performance.now() - began };
  };
  const counting = sql`SELECT count() AS matched FROM (${await selectMatchedPoints(scope, ["key"])})`;
  const stages = [
    await stage(
      "All pairs",
      sql`SELECT count() * (SELECT count() FROM places WHERE ${placeCondition(scope.circles)}) FROM billboards WHERE ${await billboardCondition(scope)}`,
    ),
    await stage("Candidate pairs", await candidatePairs(scope)),
    await stage("Matches", counting),
  ];
  const [formatted] = await selectFresh<{ text: string }>(
    sql`SELECT formatQuery(${param("String", inline(counting))}) AS text`,
    options,
  );
  const plan = await selectFresh<{ explain: string }>(sql`EXPLAIN indexes = 1 ${counting}`, options);
  const settings = Object.entries(searchSettings()).map(([name, value]) => `${name} = '${value}'`);
  return {
    stages,
    sql: `${await describeWhereToRun()}${formatted?.text}\nSETTINGS\n    ${settings.join(",\n    ")}`,
    explain: plan.map((row) => row.explain).join("\n"),
  };
}
