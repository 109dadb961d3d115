import { expect, test } from "vitest";
import { planRequestSchema } from "@/lib/plan";
import { makePlan } from "@/test-support/changes";
import { runCommand } from "@/test-support/command";
import { importContent, importWorld, requestFor, scratchFolder, searchIn } from "@/test-support/fixtures";
import { connectTo, openDatabase } from "@/test-support/open-database";
import { startProxy } from "@/test-support/proxy";
import { toCsv } from "@/test-support/synthetic-points";
import { coverageCurve } from "../coverage/coverage-curve";
import { resolveScope } from "../search/resolve-scope";
import { withClient } from "./connect";

const SPOT = { id: "a", lat: 40.75, lon: -73.98, cost: 5 };

/** From here on, the requests that `isElsewhere` picks find each scratch table as another replica would have it: empty. */
async function splitReplicas(isElsewhere) {
  const direct = await withClient(async (client) => client);
  const address = await startProxy(async ({ text, params }) => {
    const changes = {};
    for (const [key, name] of params) {
      if (!/^scratch_\w+$/.test(name) || !isElsewhere(text)) continue;
      await direct.command({ query: `CREATE TABLE IF NOT EXISTS empty_${name} AS ${name}` });
      changes[key] = `empty_${name}`;
    }
    return changes;
  });
  await connectTo(address);
}

const plan = (name) => makePlan(planRequestSchema.parse({ ...requestFor(name), budget: 100 }));

test("a plan whose chosen billboards are read on another replica fails, and is never given as empty", async () => {
  await openDatabase("replica_plan");
  await importWorld("chosen", { billboards: [SPOT], places: [SPOT] });
  await splitReplicas((text) => text.includes("nearestPlaceAt"));
  await expect(plan("chosen")).rejects.toThrow("lost a table");
});

test("coverage read on another replica fails, and is never given as none", async () => {
  await openDatabase("replica_curve");
  await importWorld("curve", { billboards: [SPOT], places: [SPOT] });
  await splitReplicas((text) => text.includes("sumForEach"));
  await expect(coverageCurve(await resolveScope(requestFor("curve")))).rejects.toThrow("lost a table");
});

test("a stored exclusion read on another replica fails, and never lets an excluded billboard through", async () => {
  await openDatabase("replica_exclusion");
  await importContent("billboards", "excluded", `${toCsv([SPOT])}\n${"far,50.5,50.5,1\n".repeat(250_001)}`);
  await importContent("places", "excluded", toCsv([SPOT]));
  const asked = { exclusions: [{ places: "excluded", radiusM: 100 }] };
  expect((await searchIn("excluded", asked)).matched).toBe(0);
  await splitReplicas(() => true);
  await expect(searchIn("excluded", asked)).rejects.toThrow("lost a table");
});

test("ClickHouse Cloud is refused by name", async () => {
  const cloud = await startProxy(() => ({ cloud_mode: "1" }));
  expect(await runCommand(["backup", `${scratchFolder()}/x`], { CLICKHOUSE_URL: cloud })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not support ClickHouse Cloud"),
  });
});
