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
