import type { ClickHouseClient } from "@clickhouse/client";
import { param, render, sql, trusted } from "../../sql";

const TABLES = ["billboards", "places", "contenders", "place_groups", "rejects"];

/** Stores a version's rows and summaries again, under another number. */
export async function copyVersion(client: ClickHouseClient, from: number, to: number): Promise<void> {
  for (const table of TABLES.map(trusted)) {
    const statement = sql`
      INSERT INTO ${table} SELECT * REPLACE (${param("UInt64", to)} AS version)
      FROM (SELECT * FROM ${table} WHERE version = ${param("UInt64", from)})`;
    await client.command({ ...render(statement), clickhouse_settings: { asterisk_include_materialized_columns: 0 } });
  }
}
