import { withClient } from "./connect";
import { render, type Sql } from "./sql";

export async function execute(statement: Sql, signal?: AbortSignal): Promise<void> {
  await withClient((client) => client.command({ ...render(statement), abort_signal: signal }));
}

/** One insert of a few rows, which ClickHouse stores wholly or not at all. */
export async function insertRows(table: string, rows: object[]): Promise<void> {
  await withClient((client) => client.insert({ table, values: rows, format: "JSONEachRow" }));
}
