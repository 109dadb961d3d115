import { Refusal } from "@/lib/refusal";
import { wellFormed } from "@/lib/well-formed";
import { clusterName } from "./cluster-name";
import { onEveryNode } from "./cluster-nodes";
import { withClient } from "./connect";
import { TIMED_OUT } from "./plain-error";
import { sendStatement } from "./send";
import { serverUrl } from "./server-address";
import { render, type Sql, sql, trusted } from "./sql";

/** Returns how many rows it wrote. */
export function execute(statement: Sql, signal?: AbortSignal): Promise<number> {
  return withClient((client) => sendStatement(client, render(statement), { abort_signal: signal }));
}

/** One insert of a few rows, which ClickHouse stores wholly or not at all. */
export async function insertRows(table: string, rows: object[]): Promise<void> {
  if (rows.length > 0)
    await withClient((client) => client.insert({ table, values: wellFormed(rows), format: "JSONEachRow" }));
}

/** Rewrites the table without these rows. A plain DELETE would only hide them. */
export async function deleteRows(table: "records" | "plan_bodies", condition: Sql): Promise<void> {
  const statement = sql`ALTER TABLE ${trusted(table)} DELETE WHERE ${condition} SETTINGS mutations_sync = 1`;
  const limit = AbortSignal.timeout(120_000);
  await execute(statement, limit).catch((error) => {
    throw limit.aborted ? new Refusal(TIMED_OUT, "unavailable") : error;
  });
}

/** For ALTER and OPTIMIZE of `billboards` and `places`, which a Distributed table does not pass on. */
export async function executeOnShards(...statements: Sql[]): Promise<void> {
  if (clusterName()) return withClient(async (home) => onEveryNode(home, await serverUrl(), statements));
  for (const statement of statements) await execute(statement);
}

/** Fails if a node is down. Called before a write, so that it does not reach only some of the nodes. */
export const requireEveryNode = (): Promise<void> => executeOnShards();
