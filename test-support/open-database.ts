import { onTestFinished } from "vitest";
import { forgetAnswers } from "@/server/clickhouse/cached-query";
import { disconnect } from "@/server/clickhouse/connect";
import { clientFor, serverUrl } from "@/server/clickhouse/server-address";

/** Points this process, until the test ends, at a new database of the test server, made first from `statements`. */
export async function openDatabase(name, statements = []) {
  const database = `nearboard_${name}`;
  const url = new URL(`/${database}`, await serverUrl());
  const system = clientFor(url, { database: "system" });
  const own = clientFor(url, { database, clickhouse_settings: { date_time_input_format: "best_effort" } });
  await system.command({ query: `CREATE DATABASE ${database}` });
  for (const query of statements) await own.command({ query });
  await Promise.all([system.close(), own.close()]);
  await connectTo(url);
}

/** Points this process at that address until the test ends. */
export async function connectTo(url) {
  const before = process.env.CLICKHOUSE_URL ?? "";
  const switchTo = async (address) => {
    await disconnect();
    forgetAnswers();
    process.env.CLICKHOUSE_URL = address;
  };
  onTestFinished(() => switchTo(before));
  await switchTo(String(url));
}
