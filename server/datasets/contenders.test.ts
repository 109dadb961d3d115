import { expect, test } from "vitest";
import { importContent } from "@/test-support/fixtures";
import { bruteForce } from "@/test-support/oracle";
import { syntheticWorld, toCsv } from "@/test-support/synthetic-points";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { findDataset, readCatalogue } from "./catalogue";
import { chooseContenders } from "./contenders";

const { billboards, places } = syntheticWorld(
  8,
  { Here: { lat: 1, lon: 1 } },
  { placesPerSpot: 1, billboardsPerPlace: 1500, farthestM: 900 },
);
const DEPTH = 12;

test.each([
  ["both values", billboards],
  ["reach alone", billboards.map((billboard) => ({ ...billboard, cost: null }))],
  ["cost alone", billboards.map((billboard) => ({ ...billboard, reach: null }))],
])("with %s, the contenders hold the best under any weights, and few others", async (name, rows) => {
  await importContent("billboards", name, toCsv(rows));
  const version = param("UInt64", findDataset(await readCatalogue(), "billboards", name).version);
  await execute(sql`ALTER TABLE contenders DROP PARTITION ${version}`);
  await chooseContenders(sql`version = ${version}`, DEPTH);
  const ids = (await selectFresh(sql`SELECT id FROM contenders WHERE version = ${version}`)).map(({ id }) => id);
  expect(ids.length).toBeLessThan(rows.length / 4);
  for (let step = 0; step <= 20; step++) {
    const { matches } = bruteForce(rows, places, { radiusM: 5000, reachWeight: step / 20, costWeight: 1 - step / 20 });
    expect(ids).toEqual(expect.arrayContaining(matches.slice(0, DEPTH).map(({ id }) => id)));
  }
});
