import { LRUCache } from "lru-cache";
import { countThreads, findPriority, runInLane } from "../clickhouse/lanes";
import { withSearchAdvice } from "../clickhouse/plain-error";
import type { SelectOptions } from "../clickhouse/select";
import { param, render, type Sql, sql, trusted } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { processWide } from "../process-wide";
import { currentJob } from "../records/jobs";
import { sha256 } from "../sha256";
import { shareWork } from "../share-work";
import { createScratchTable, dropScratchTable, dropScratchTableLater } from "./scratch-table";

/** Longer than any query, so that one which has just been given the table can finish. */
const DROP_AFTER_MS = 180_000;

export interface TableRecipe {
  columns: Sql;
  /** It must keep the rows through a restart. */
  engine: Sql;
  rows: Sql;
  /** Without it the rows are written as one block, so that a sorted table is one part. */
  keepsBlocks?: boolean;
}

const tables = processWide(
  "scratch tables",
  () =>
    new LRUCache<string, string>({
      max: 200,
      ttl: 3_600_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (name) => dropScratchTableLater(name, DROP_AFTER_MS),
    }),
);

const toCacheKey = ({ engine, rows }: TableRecipe): string => sha256(JSON.stringify(render(sql`${engine} ${rows}`)));

/** The name of the recipe's table, if it has been made. */
export async function findCachedTable(recipe: TableRecipe, key = toCacheKey(recipe)): Promise<string | undefined> {
  const name = tables.get(key);
  // A sweep drops the tables of a job that it takes for dead.
  return name?.includes(await currentJob()) ? name : undefined;
}

/** The name of the recipe's table, which is made when first asked for. */
export async function cachedTable(
  recipe: TableRecipe,
  { lane = "heavy", signal }: SelectOptions = {},
): Promise<string> {
  const [key, priority] = [toCacheKey(recipe), findPriority(signal)];
  const build = async (): Promise<string> => {
    const name = await createScratchTable(recipe.columns, recipe.engine);
    // These are straight pipelines, on which the optimiser only spends time.
    const settings = sql`SETTINGS min_insert_block_size_rows = ${recipe.keepsBlocks ? sql`1` : sql`50000000`}, min_insert_block_size_bytes = 1000000000, max_execution_time = 120, max_memory_usage = 3000000000, query_plan_enable_optimizations = 0, max_threads = ${trusted(String(countThreads()))}`;
    try {
      await execute(sql`INSERT INTO ${param("Identifier", name)} SELECT * FROM (${recipe.rows}) ${settings}`);
    } catch (error) {
      await dropScratchTable(name);
      throw withSearchAdvice(error);
    }
    tables.set(key, name);
    return name;
  };
  return (
    (await findCachedTable(recipe, key)) ??
    shareWork(key, signal, (shared) => runInLane(lane, { signal: shared, priority }, build))
  );
}

export const forgetScratchTables = (): void => tables.clear();

/** For a process that is ending. Whatever this leaves, a sweep drops, but scripts may run many searches before one. */
export async function dropCachedTables(): Promise<void> {
  for (const name of [...tables.values()]) await dropScratchTable(name);
}
