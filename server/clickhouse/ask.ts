import type { ClickHouseClient } from "@clickhouse/client";
import { render, type Sql } from "./sql";

/** Queries a given client directly. It is for use while connecting, before the lanes and caches can work. */
export async function ask<Row>(client: ClickHouseClient, query: Sql): Promise<Row[]> {
  return (await client.query({ ...render(query), format: "JSONEachRow" })).json<Row>();
}
