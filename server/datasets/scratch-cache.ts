import { LRUCache } from "lru-cache";
import { param, render, type Sql, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { processWide } from "../process-wide";
import { currentJob } from "../records/jobs";
import { createScratchTable, dropScratchTable, dropScratchTableLater } from "./scratch-table";

/** Longer than any query, so that one which has just been given the table can finish. */
const DROP_AFTER_MS = 180_000;

const tables = processWide(
  "scratch tables",
  () =>
    new LRUCache<string, Promise<string>>({
      max: 100,
      ttl: 3_600_000,
      ttlAutopurge: true,
      dispose: (name) => dropScratchTableLater(name, DROP_AFTER_MS),
    }),
);

/** The name of a table of the query's rows, made when first asked for. Its engine must keep them through a restart. */
export async function cachedTable(columns: Sql, engine: Sql, rows: Sql): Promise<string> {
  // A sweep drops the tables of a job that it takes for dead.
  const key = JSON.stringify([await currentJob(), render(sql`${engine} ${rows}`)]);
  const build = async (): Promise<string> => {
    const name = await createScratchTable(columns, engine);
    // As one block, so that a sorted table is one part.
    const settings = sql`SETTINGS min_insert_block_size_rows = 50000000, min_insert_block_size_bytes = 1000000000, max_execution_time = 300`;
    await execute(sql`INSERT INTO ${param("Identifier", name)} SELECT * FROM (${rows}) ${settings}`).catch(
      async (error) => {
        await dropScratchTable(name);
        throw error;
      },
    );
    return name;
  };
  let name = tables.get(key);
  if (!name) {
    name = build();
    tables.set(key, name);
    name.catch(() => tables.delete(key));
  }
  return name;
}

export const forgetScratchTables = (): void => tables.clear();
