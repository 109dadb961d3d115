import type { ClickHouseClient } from "@clickhouse/client";
import { processWide } from "../process-wide";
import { checkH3 } from "./check-server";
import { joinCluster } from "./cluster";
import { findLaterPins } from "./later-pins";
import { migrate } from "./migrate";
import { plainError } from "./plain-error";
import { clientFor, getDatabaseName, prepareDatabase, serverUrl } from "./server-address";
import { connectionSettings } from "./settings";

const state = processWide<{ client?: Promise<ClickHouseClient> }>("connection", () => ({}));

/** Runs `work` on the process's client. After a lost connection the next call finds or starts the engine again. */
export async function withClient<Value>(work: (client: ClickHouseClient) => Promise<Value>): Promise<Value> {
  state.client ??= open();
  const opening = state.client;
  let opened = false;
  try {
    const client = await opening;
    opened = true;
    return await work(client);
  } catch (error) {
    const lost = !opened || (error as NodeJS.ErrnoException).syscall === "connect";
    if (lost && state.client === opening) state.client = undefined;
    // A refused connection sent nothing, so the work is safe to repeat.
    if (lost && opened) return withClient(work);
    throw plainError(error);
  }
}

export async function disconnect(): Promise<void> {
  const client = await state.client?.catch(() => undefined);
  state.client = undefined;
  await client?.close();
}

async function open(): Promise<ClickHouseClient> {
  const url = await serverUrl();
  const database = getDatabaseName(url);
  await prepareDatabase(url, database);
  const client = clientFor(url, {
    database,
    clickhouse_settings: { ...connectionSettings(), ...(await findLaterPins(url)) },
  });
  try {
    await checkH3(client);
    await joinCluster(client, url);
    await migrate(client);
  } catch (error) {
    await client.close();
    throw error;
  }
  return client;
}
