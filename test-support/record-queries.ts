import { vi } from "vitest";
import { withClient } from "@/server/clickhouse/connect";

/** The text of each query that `work` sends. A long one goes as a form. They all still run. */
export async function recordQueries(work) {
  const client = await withClient(async (connected) => connected);
  const [short, long] = [vi.spyOn(client, "query"), vi.spyOn(FormData.prototype, "append")];
  try {
    await work();
    const fields = long.mock.calls.filter(([name]) => name === "query").map(([, text]) => text);
    return [...short.mock.calls.map(([{ query }]) => query), ...fields];
  } finally {
    short.mockRestore();
    long.mockRestore();
  }
}
