import { expect, onTestFinished, test, vi } from "vitest";
import { planRequestSchema } from "@/lib/plan-request";
import { makePlan } from "@/test-support/changes";
import { startNodes } from "@/test-support/cluster";
import { importWorld } from "@/test-support/fixtures";
import { HOSTILE_PROFILE, NOT_PASSED_TO_SHARDS } from "@/test-support/hostile-profile";
import { connectTo } from "@/test-support/open-database";
import { travel } from "@/test-support/oracle";
import { startProxy } from "@/test-support/proxy";
import { importCases } from "@/test-support/search-cases";
import { queryRanking, queryTotals } from "../search";
import { findLaterPins } from "./later-pins";
import { selectFresh } from "./select";
import { serverUrl } from "./server-address";
import { connectionSettings } from "./settings";
import { param, sql } from "./sql";

const QUESTION = {
  data: "edited and another",
  radiusM: 400,
  radiusColumn: "Catchment",
  placeFilters: [{ column: "Size", operator: "<=", value: "90" }],
  filters: [{ column: "format", operator: "!=", value: "Screen" }],
  exclusions: [{ category: "Gym", radiusM: 200 }],
};

/** Connects to new nodes, each a shard, whose user has that profile. */
async function connectWith(profile, shards = 1) {
  const nodes = await startNodes(shards, shards > 1 ? { pair: [[0], [1]] } : {}, profile);
  onTestFinished(() => Promise.all(nodes.map((node) => node.kill())));
  vi.stubEnv("CLICKHOUSE_CLUSTER", shards > 1 ? "pair" : "");
  onTestFinished(() => void vi.unstubAllEnvs());
  await connectTo(nodes[0].getUrl("nearboard"));
}

async function expectSearches() {
  const { scope, request, expected } = await (await importCases("own"))(QUESTION);
  expect(expected.matches.length).toBeGreaterThan(20);
  for (const force of [{ join: "plain" }, { join: "ring" }, { join: "tree", list: "matches" }]) {
    const { billboards } = await queryRanking(scope, { ...request, limit: 1000 }, { force });
    expect(billboards).toMatchObject(
      expected.matches.map(({ id, cost, nearestPlaceId, distanceM }) => ({
        id,
        cost: cost ?? null,
        nearestPlaceId,
        distanceM: expect.closeTo(distanceM, 2),
      })),
    );
    expect(await queryTotals(scope, { force })).toMatchObject({
      matched: expected.matches.length,
      placesCovered: expected.covered.size,
    });
  }
}

async function expectPlan() {
  const spot = (km) => travel({ lat: 40, lon: -100 }, 0, km * 1000);
  await importWorld("line", {
    places: Object.entries({ a: 0, b: 0.4, c: 5, d: 10, e: 20 }).map(([id, km]) => ({ id, ...spot(km) })),
    billboards: [
      ["both", 0.2, 100.25],
      ["onlyA", -0.3, 60],
      ["onlyB", 0.7, 60],
      ["forC", 5, 30],
      ["ask", 10, null],
    ].map(([id, km, cost]) => ({ id, ...spot(km), reach: 1000, cost })),
  });
  const plan = await makePlan(
    planRequestSchema.parse({ billboards: ["line"], places: "line", radiusM: 500, budget: 1000 }),
  );
  expect(plan.billboards.map(({ id }) => id).sort()).toEqual(["both", "forC"]);
  expect(plan.cost).toBe(130.25);
  expect(plan.uncovered.map(({ id, cause }) => `${id} ${cause}`)).toEqual(["d unpriced", "e no-inventory"]);
}

test.each([1, 2])("under a hostile profile on %i node(s), imports, searches and plans are right", async (shards) => {
  await connectWith({ ...HOSTILE_PROFILE, ...(shards === 1 && NOT_PASSED_TO_SHARDS) }, shards);
  await expectSearches();
  await expectPlan();
  // The grid and the map's cards take such a tuple for an array.
  expect(await selectFresh(sql`SELECT tuple(1 AS a, 2 AS b) AS pair`)).toEqual([{ pair: [1, 2] }]);
});

test.each([
  ["max_result_rows", "result_overflow_mode", sql`SELECT number FROM numbers(1e6)`],
  ["max_rows_to_read", "read_overflow_mode", sql`SELECT sum(number) FROM numbers(1e6)`],
  ["max_rows_to_read_leaf", "read_overflow_mode_leaf", sql`SELECT sum(number) FROM numbers(1e6)`],
  ["max_rows_in_set", "set_overflow_mode", sql`SELECT materialize(999999) IN (SELECT number FROM numbers(1e6))`],
  ["max_rows_in_join", "join_overflow_mode", sql`SELECT count() FROM numbers(9) a JOIN numbers(1e6) b USING number`],
  ["max_rows_to_sort", "sort_overflow_mode", sql`SELECT number FROM numbers(1e6) ORDER BY -number`],
  ["max_rows_in_distinct", "distinct_overflow_mode", sql`SELECT DISTINCT intHash32(number) FROM numbers(1e6)`],
  ["max_rows_to_group_by", "group_by_overflow_mode", sql`SELECT count() FROM numbers(1e6) GROUP BY number`],
])("a profile's %s is obeyed with a refusal, never with part of the answer", async (limit, mode, query) => {
  await connectWith({ [limit]: 50_000, [mode]: "break" });
  await expect(selectFresh(query)).rejects.toThrow("passed a limit on rows or bytes in the profile");
});

test("a profile cannot turn a time-out into part of the answer", async () => {
  await connectWith({ timeout_overflow_mode: "break" });
  const endless = sql`SELECT sum(sipHash64(number)) FROM numbers(1e13) SETTINGS max_execution_time = 0.05`;
  await expect(selectFresh(endless)).rejects.toThrow("timed out");
});

test("a later release's pin is sent only to a server that has the setting at another value", async () => {
  await connectWith({ final: 1 });
  const pins = { final: "0", exact_rows_before_limit: "0", not_yet_invented: "0" };
  expect(await findLaterPins(await serverUrl(), pins)).toEqual({ final: "0" });
});

test("a shard that fails as later releases do under a profile's limit is refused with that cause", async () => {
  await connectWith({}, 2);
  // 10 is ClickHouse's code for NOT_FOUND_COLUMN_IN_BLOCK.
  const fault = {
    additional_result_filter: "throwIf(materialize(1), 'planted', toInt16(10)) = 0",
    allow_custom_error_code_in_throwif: "1",
  };
  await connectTo(await startProxy(({ text }) => (text.includes("getServerPort") ? fault : {})));
  await expect(selectFresh(sql`SELECT 1`)).rejects.toThrow("profile sets limit, offset or additional_result_filter");
});

test("a profile that forbids a pin, or any, is refused by name", async () => {
  await connectWith({ join_use_nulls: 1, constraints: "<join_use_nulls><readonly/></join_use_nulls>" });
  await expect(selectFresh(sql`SELECT 1`)).rejects.toThrow(/profile .* must let Nearboard set join_use_nulls\.$/);
  await connectWith({ readonly: 1 });
  await expect(selectFresh(sql`SELECT 1`)).rejects.toThrow(/profile .* is read-only/);
});

test("with a cluster's pins and parameters of any length, a URL stays under a proxy's 8 KB", async () => {
  const lengths = [];
  await connectTo(
    await startProxy(({ params }) => {
      lengths.push(params.toString().length);
      return {};
    }),
  );
  for (let length = 2000; length < 9000; length += 100)
    await selectFresh(sql`SELECT length(${param("String", "x".repeat(length))})`);
  const measurePins = () => new URLSearchParams(connectionSettings()).toString().length;
  const single = measurePins();
  vi.stubEnv("CLICKHOUSE_CLUSTER", "pair");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(Math.max(...lengths) + measurePins() - single).toBeLessThan(7800);
});
