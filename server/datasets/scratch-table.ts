import { selectFresh } from "../clickhouse/select";
import { param, type Sql, sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { currentJob, randomNumber } from "../records/jobs";

/** A table, by default in ClickHouse's memory. Its name holds its maker's job, so a sweep drops it if that dies. */
export async function createScratchTable(columns: Sql, engine = sql`Memory`): Promise<string> {
  const name = `scratch_${await currentJob()}_${randomNumber()}`;
  await execute(sql`CREATE TABLE ${param("Identifier", name)} (${columns}) ENGINE = ${engine}`);
  return name;
}

export function listScratchTables(): Promise<{ name: string; job: string }[]> {
  return selectFresh(sql`
    SELECT name, splitByChar('_', name)[2] AS job FROM system.tables
    WHERE database = currentDatabase() AND match(name, '^scratch_([0-9a-f]+_)?[0-9]+$')`);
}

export async function dropScratchTable(name: string): Promise<void> {
  await execute(sql`DROP TABLE IF EXISTS ${param("Identifier", name)} SYNC`);
}

export function dropScratchTableLater(name: string, delayMs: number): void {
  setTimeout(() => dropScratchTable(name).catch(() => undefined), delayMs).unref();
}

export const ON_DISK = sql`MergeTree ORDER BY tuple() SETTINGS old_parts_lifetime = 5`;
/** For a statement that sorts or groups every row of a dataset. */
export const SPILL = sql`SETTINGS max_bytes_before_external_sort = 300000000, max_bytes_before_external_group_by = 300000000`;

export type CreateTable = (columns: Sql, engine?: Sql) => Promise<Sql>;

/** The tables that `work` creates are dropped when it ends. */
export async function withScratchTables<Result>(work: (create: CreateTable) => Promise<Result>): Promise<Result> {
  const names: string[] = [];
  try {
    return await work(async (columns, engine) => {
      names.push(await createScratchTable(columns, engine));
      return param("Identifier", names.at(-1));
    });
  } finally {
    for (const name of names) await dropScratchTable(name);
  }
}
