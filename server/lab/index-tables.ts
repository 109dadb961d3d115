import { LRUCache } from "lru-cache";
import { createScratchTable, dropScratchTable } from "../datasets/lease";
import { param, render, type Sql, sql } from "../db/sql";
import { execute } from "../db/write";
import { processWide } from "../process-wide";
import type { Scope } from "../search/scope";

const tables = processWide(
  "index tables",
  () => new LRUCache<string, Promise<string>>({ max: 8, ttl: 30 * 60_000, ttlAutopurge: true, dispose: (name) => void name.then(dropScratchTable).catch(() => undefined) }),
);

/** A copy of the billboards sorted by `sortKey`, built when first asked for. Copies differ in nothing else. */
export async function indexTable(scope: Scope, sortKey: Sql, type: Sql): Promise<Sql> {
  const rows = sql`SELECT ${sortKey}, lon, x, y, z FROM billboards WHERE ${scope.billboards}`;
  const key = JSON.stringify(render(rows));
  const build = async (): Promise<string> => {
    const name = await createScratchTable(sql`sort_key ${type}, lon Float64, x Float64, y Float64, z Float64`, sql`MergeTree ORDER BY sort_key SETTINGS index_granularity = 256`);
    try {
      await execute(sql`INSERT INTO ${param("Identifier", name)} ${rows} SETTINGS min_insert_block_size_rows = 50000000, min_insert_block_size_bytes = 1000000000`);
      return name;
    } catch (error) {
      tables.delete(key);
      await dropScratchTable(name);
      throw error;
    }
  };
  const name = tables.get(key) ?? build();
  tables.set(key, name, { noDisposeOnSet: true });
  return param("Identifier", await name);
}
