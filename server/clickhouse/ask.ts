import type { ClickHouseClient } from "@clickhouse/client";
import { render, type Sql } from "./sql";

/** A query on a given client, past the lanes and caches, which need the connection that is still being made. */
export async function ask<Row>(client: ClickHouseClient, query: Sql): Promise<Row[]> {
  return (await client.query({ ...render(query), format: "JSONEachRow" })).json<Row>();
}
