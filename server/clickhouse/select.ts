import { log } from "../log";
import { cachedQuery } from "./cached-query";
import { withClient } from "./connect";
import { countThreads, findPriority, type Lane, runInLane } from "./lanes";
import { plainError, withSearchAdvice } from "./plain-error";
import { sendQuery } from "./send";
import { type RenderedSql, render, type Sql, sql } from "./sql";

const SLOW_LOOKUP_MS = 100;

const READ_SETTINGS = {
  // Together these two make ClickHouse stop a query whose request was aborted.
  readonly: "2",
  cancel_http_readonly_queries_on_client_close: 1,
  max_execution_time: 120,
  max_memory_usage: "3000000000",
} as const;

export interface SelectOptions {
  lane?: Lane;
  signal?: AbortSignal | undefined;
}

/** Reads tables that change, such as the catalogue. */
export function selectFresh<Row>(query: Sql, options: SelectOptions = {}): Promise<Row[]> {
  return enqueue(render(query), options, findPriority(options.signal));
}

/** Reads published versions. They never change and the query names them, so the query is its own cache key. */
export function select<Row>(query: Sql, { lane, signal }: SelectOptions = {}): Promise<Row[]> {
  const [rendered, priority] = [render(query), findPriority(signal)];
  return cachedQuery(JSON.stringify(rendered), signal, (shared) =>
    enqueue<Row>(rendered, { lane, signal: shared }, priority).catch((error) => {
      throw lane && lane !== "lookup" ? withSearchAdvice(error) : error;
    }),
  );
}

/** For an aggregate, which always gives one row. */
export async function selectOne<Row>(query: Sql, options?: SelectOptions): Promise<Row> {
  const [row] = await select<Row>(query, options);
  if (!row) throw new Error("An aggregate query returned no row.");
  return row;
}

export async function countRows(query: Sql, options?: SelectOptions): Promise<number> {
  return (await selectOne<{ rows: number }>(sql`SELECT count() AS rows FROM (${query})`, options)).rows;
}

/** Batches of rows, each an array, for answers too large to hold. `threads` of 0 takes every core. */
export function streamRows<Row>(query: Sql, signal?: AbortSignal, threads = 1): AsyncGenerator<Row[]> {
  return stream(query, "JSONCompactEachRow", signal, threads);
}

/** The same, with each row an object. */
export function streamRecords<Row>(query: Sql, signal?: AbortSignal): AsyncGenerator<Row[]> {
  return stream(query, "JSONEachRow", signal, 1);
}

/** It waits in no lane, as a slow reader would block one. */
async function* stream<Row>(
  query: Sql,
  format: "JSONEachRow" | "JSONCompactEachRow",
  signal: AbortSignal | undefined,
  threads: number,
): AsyncGenerator<Row[]> {
  const clickhouse_settings = {
    ...READ_SETTINGS,
    max_execution_time: 0,
    max_threads: threads,
    max_bytes_before_external_sort: "500000000",
  };
  const answer = await withClient((client) =>
    sendQuery(client, render(query), format, { abort_signal: signal, clickhouse_settings }),
  );
  try {
    for await (const rows of answer.stream<Row>()) yield rows.map((row) => row.json());
  } catch (error) {
    throw plainError(error);
  } finally {
    answer.close();
  }
}

async function enqueue<Row>(
  query: RenderedSql,
  { lane = "lookup", signal }: SelectOptions,
  priority: number,
): Promise<Row[]> {
  const queuedAt = performance.now();
  const run = (): Promise<Row[]> =>
    withClient(async (client) => {
      const startedAt = performance.now();
      const clickhouse_settings = {
        ...READ_SETTINGS,
        max_threads: countThreads(),
        output_format_parallel_formatting: 0,
      } as const;
      const answer = await sendQuery(client, query, "JSONEachRow", { abort_signal: signal, clickhouse_settings });
      const rows = await answer.json<Row>();
      const [waitedMs, ms] = [startedAt - queuedAt, performance.now() - startedAt].map(Math.round);
      if (lane !== "lookup" || (ms ?? 0) >= SLOW_LOOKUP_MS)
        log("query", { lane, id: answer.query_id, waitedMs, ms, rows: rows.length });
      return rows;
    });
  return runInLane(lane, { signal, priority }, run);
}
