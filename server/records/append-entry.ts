import type { ClickHouseClient } from "@clickhouse/client";
import { jsonRow } from "../clickhouse/json-row";
import { sendStatement } from "../clickhouse/send";
import { param, render, sql } from "../clickhouse/sql";
import type { Change } from "./record-types";

export interface Entry {
  /** Its place in the log, from 1. */
  number: number;
  /** Tells its writer's entry from a rival's. */
  writer: string;
  changes: Change[];
  /** How many of this number's tokens have been used up with no entry stored. */
  spentTokens?: number;
}

/**
 * Offers an entry to the log. Of several that are offered at once, ClickHouse keeps the first with the token and
 * drops the rest in silence. It remembers only so many tokens, so the condition turns away a writer that is very late.
 */
export async function appendEntry(
  client: ClickHouseClient,
  { number, writer, changes, spentTokens = 0 }: Entry,
): Promise<void> {
  const rows = changes.map(({ kind, id, value }) => `${kind}\t${id}\t${value === null ? "" : jsonRow(value)}`);
  const entry = param("UInt64", number);
  // As one block, which is stored wholly or not at all.
  const statement = sql`
    INSERT INTO records (entry, writer, kind, id, value)
    SELECT ${entry}, ${param("String", writer)}, fields[1], fields[2], fields[3]
    FROM (SELECT splitByChar('\\t', arrayJoin(splitByChar('\\n', ${param("String", rows.join("\n"))}))) AS fields)
    WHERE (SELECT max(entry) FROM records) = ${entry} - 1
    SETTINGS insert_deduplication_token = ${param("String", `${number}.${spentTokens}`)},
      deduplicate_insert_select = 'force_enable', insert_deduplicate = 1, max_threads = 1, max_insert_threads = 1,
      min_insert_block_size_rows = 1000000000, min_insert_block_size_bytes = 100000000000, max_insert_block_size = 1000000000`;
  await sendStatement(client, render(statement), {});
}
