import { vi } from "vitest";
import { withClient } from "@/server/clickhouse/connect";

/** The text of each query that `work` sends. They all still run. */
export async function recordQueries(work) {
  const client = await withClient(async (connected) => connected);
  const [short, long] = [vi.spyOn(client, "query"), vi.spyOn(client, "exec")];
  try {
    await work();
    return [...short.mock.calls, ...long.mock.calls].map(([{ query }]) => query);
  } finally {
    short.mockRestore();
    long.mockRestore();
  }
}
