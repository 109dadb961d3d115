import type { LatLon } from "@/lib/geo/bounds";
import type { IndexRun } from "@/lib/lab";
import { withClient } from "../clickhouse/connect";
import { selectFresh } from "../clickhouse/select";
import { sendQuery } from "../clickhouse/send";
import { param, render, type Sql, sql } from "../clickhouse/sql";
import { cachedTable } from "../datasets/scratch-cache";
import { billboardCondition, chordLimitSql, chordTo, type Scope } from "../search";
import { getProbe } from "./get-probe";
import { indexKinds } from "./index-kinds";

interface Timed {
  data: { candidates: number; found: number }[];
  statistics?: { elapsed: number; rows_read: number };
}

/** Runs one probe through each index. The first is a full scan, which gives the correct count. */
export async function compareIndexes(scope: Scope, at: LatLon, signal?: AbortSignal): Promise<IndexRun[]> {
  const { radiusM, ring } = getProbe(scope);
  const takesPart = await billboardCondition(scope);
  const runs: IndexRun[] = [];
  let truth: number | undefined;
  for (const { name, keyName, sortKey, keyType, condition, boxes, cells } of await indexKinds(at, radiusM, ring)) {
    signal?.throwIfAborted();
    // The copies differ in nothing but their sort key.
    const table = await cachedTable(
      {
        columns: sql`sort_key ${keyType}, lon Float64, x Float64, y Float64, z Float64`,
        engine: sql`MergeTree ORDER BY sort_key SETTINGS index_granularity = 256`,
        rows: sql`SELECT ${sortKey} AS sort_key, lon, x, y, z FROM billboards WHERE ${takesPart}`,
      },
      { signal },
    );
    const query = sql`
      SELECT count() AS candidates, countIf(${chordTo(at)} <= ${chordLimitSql(radiusM)}) AS found
      FROM ${param("Identifier", table)} WHERE ${condition}`;
    const [estimate] = await selectFresh<{ marks: number }>(sql`EXPLAIN ESTIMATE ${query}`);
    const tries = [await timed(query), await timed(query), await timed(query)];
    const { candidates = 0, found = 0 } = tries[0]?.data[0] ?? {};
    truth ??= found;
    runs.push({
      ...{ name, boxes, cells, candidates },
      sortKey: keyName,
      missed: truth - found,
      rowsRead: tries[0]?.statistics?.rows_read ?? 0,
      granulesRead: estimate?.marks ?? 0,
      ms: 1000 * Math.min(...tries.map(({ statistics }) => statistics?.elapsed ?? 0)),
    });
  }
  return runs;
}

/** The JSON format carries ClickHouse's own count of rows read, and its own timing. */
function timed(query: Sql): Promise<Timed> {
  return withClient(async (client) => (await sendQuery(client, render(query), "JSON")).json<Timed["data"][number]>());
}
