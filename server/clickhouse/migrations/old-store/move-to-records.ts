import type { ClickHouseClient } from "@clickhouse/client";
import { appendEntry } from "../../../records/append-entry";
import type { Change } from "../../../records/record-types";
import { ask } from "../../ask";
import { jsonRow } from "../../json-row";
import { param, type Sql, sql } from "../../sql";
import { convertPlanBody } from "./convert-plan-body";
import { convertStore } from "./convert-store";
import { copyVersion } from "./copy-version";
import type { OldStore } from "./old-store";

export const OLD_TABLES = ["catalogue", "edits", "plans", "links", "presentations"];

/** A store whose datasets were all deleted is not given the demo again. */
const EMPTIED: Change = { kind: "mark", id: "emptied", value: {} };
const MAX_SPENT_TOKENS = 100;

/**
 * Stores the old tables' contents as the log's first entry. Nothing that it writes before that is seen, so it can be
 * killed and run again, or run by two processes at once.
 */
export async function moveToRecords(client: ClickHouseClient): Promise<void> {
  if (await isMoved(client)) return;
  try {
    await move(client);
  } catch (error) {
    // Another process may have finished first, and dropped the tables.
    if (!(await isMoved(client))) throw error;
  }
}

async function isMoved(client: ClickHouseClient): Promise<boolean> {
  const filled = sql`
    SELECT 1 FROM system.tables
    WHERE database = currentDatabase() AND name IN ${param("Array(String)", OLD_TABLES)} AND ifNull(total_rows, 1) > 0`;
  return (await ask(client, filled)).length === 0 || hasEntry(client);
}

async function hasEntry(client: ClickHouseClient): Promise<boolean> {
  return (await ask(client, sql`SELECT 1 FROM records WHERE entry > 0 LIMIT 1`)).length > 0;
}

async function move(client: ClickHouseClient): Promise<void> {
  const old = await readOldStore(client);
  const { records, copies, saves } = convertStore(old);
  for (const { from, to } of copies) await copyVersion(client, from, to);

  const written = new Set((await ask<{ id: number }>(client, sql`SELECT id FROM plan_bodies`)).map(({ id }) => id));
  for (const [save, revision] of saves) {
    if (written.has(revision.body)) continue;
    written.add(revision.body);
    const [row] = await ask<{ plan: string }>(
      client,
      sql`SELECT plan FROM plans
          WHERE id = ${param("UUID", revision.id)} AND revision = ${param("UInt32", revision.revision)} AND save = ${param("UUID", save)} LIMIT 1`,
    );
    if (!row) throw new Error(`The plan "${revision.name}" was removed during the upgrade.`);
    const body = await convertPlanBody(row.plan, revision, { client, edits: old.edits, locate: (version) => version });
    // After the first entry a sweep may have taken the plan's places, and this body would differ from the other's.
    if (await hasEntry(client)) return;
    await client.insert({
      table: "plan_bodies",
      values: [{ id: revision.body, body: jsonRow(body) }],
      format: "JSONEachRow",
    });
  }

  const changes = records.some(({ kind }) => kind === "dataset") ? records : [EMPTIED, ...records];
  for (let spentTokens = 0; spentTokens < MAX_SPENT_TOKENS; spentTokens++) {
    await appendEntry(client, { number: 1, writer: "migration", changes, spentTokens });
    if (await hasEntry(client)) return;
  }
  throw new Error("ClickHouse did not store the upgraded records.");
}

async function readOldStore(client: ClickHouseClient): Promise<OldStore> {
  const read = <Row>(query: Sql): Promise<Row[]> => ask(client, sql`${query} SETTINGS date_time_output_format = 'iso'`);
  return {
    catalogue: await read(sql`
      SELECT kind, name, version, rows AS importedRows, rejected, synthetic, currency, source, extra_columns AS extraColumns,
        reach_range AS reachRange, cost_range AS costRange, published_at AS publishedAt
      FROM catalogue`),
    edits: await read(sql`SELECT * FROM edits`),
    plans: await read(sql`SELECT * EXCEPT plan, lower(hex(SHA256(plan))) AS planHash FROM plans`),
    links: await read(sql`SELECT * FROM links`),
    presentations: await read(sql`SELECT * FROM presentations`),
  };
}
