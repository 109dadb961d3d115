import { expect, test } from "vitest";
import { runCommand } from "@/test-support/command";
import { importContent, scratchFolder, searchIn } from "@/test-support/fixtures";
import { connectTo, openDatabase } from "@/test-support/open-database";
import { startProxy } from "@/test-support/proxy";
import { toCsv } from "@/test-support/synthetic-points";
import { withClient } from "./connect";

const SPOT = { id: "a", lat: 40.75, lon: -73.98, cost: 5 };

/** From here on, queries find each scratch table as another replica would have it: empty. */
async function splitReplicas() {
  const direct = await withClient(async (client) => client);
  const address = await startProxy(async ({ text, params }) => {
    const changes = {};
    for (const [key, name] of params) {
      if (!/^scratch_\w+$/.test(name) || /(CREATE TABLE|INSERT INTO) /.test(text)) continue;
      await direct.command({ query: `CREATE TABLE IF NOT EXISTS empty_${name} AS ${name}` });
      changes[key] = `empty_${name}`;
    }
    return changes;
  });
  await connectTo(address);
}

test("stored flags read on another replica fail, and neither hide a match nor let an excluded billboard through", async () => {
  await openDatabase("replica_exclusion");
  await importContent("billboards", "excluded", `${toCsv([SPOT])}\n${"far,50.5,50.5,1\n".repeat(250_001)}`);
  await importContent("places", "excluded", toCsv([SPOT]));
  const asked = { exclusions: [{ places: "excluded", radiusM: 100 }] };
  expect((await searchIn("excluded", asked)).matched).toBe(0);
  const filtered = { filters: [{ column: "cost", operator: ">=", value: "2" }] };
  expect((await searchIn("excluded", filtered)).matched).toBe(1);
  await splitReplicas();
  for (const question of [asked, filtered, { ...asked, ...filtered }])
    await expect(searchIn("excluded", question)).rejects.toThrow("lost a table");
});

test("ClickHouse Cloud is refused by name", async () => {
  const cloud = await startProxy(() => ({ cloud_mode: "1" }));
  expect(await runCommand(["backup", `${scratchFolder()}/x`], { CLICKHOUSE_URL: cloud })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not support ClickHouse Cloud"),
  });
});
