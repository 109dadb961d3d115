import { withClient } from "@/server/clickhouse/connect";

export interface QueryCost {
  memoryMb: number;
  rowsRead: number;
}

/** What ClickHouse says of each query that `work` sends. */
export async function watchQueries(work: () => Promise<unknown>): Promise<QueryCost[]> {
  const costs: QueryCost[] = [];
  const client = await withClient(async (connected) => connected);
  const { query } = client;
  client.query = (async (params: Parameters<typeof query>[0]) => {
    const answer = await query.call(client, {
      ...params,
      clickhouse_settings: { ...params.clickhouse_settings, wait_end_of_query: 1 },
    });
    const summary = JSON.parse(String(answer.response_headers["x-clickhouse-summary"]));
    costs.push({ memoryMb: Number(summary.memory_usage) / 2 ** 20, rowsRead: Number(summary.read_rows) });
    return answer;
  }) as typeof query;
  await work().finally(() => {
    client.query = query;
  });
  return costs;
}
