import { vi } from "vitest";
import { withClient } from "@/server/clickhouse/connect";

/**
 * Runs `work` as if its process died after `allowed` writes: those reach the real ClickHouse, and nothing later
 * does. Resolves to its value, or to undefined if it died.
 */
export async function killedAfter(allowed, work) {
  const client = await withClient(async (own) => own);
  const death = new Error("killed");
  let writes = 0;
  const spies = ["command", "exec", "insert"].map((method) => {
    const real = client[method].bind(client);
    return vi
      .spyOn(client, method)
      .mockImplementation((call) => (writes++ < allowed ? real(call) : Promise.reject(death)));
  });
  try {
    return await work();
  } catch (error) {
    if (error !== death) throw error;
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
