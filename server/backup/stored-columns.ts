import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";

/** The columns that an insert must give; ClickHouse works out the rest again. */
export async function storedColumns(table: string): Promise<string[]> {
  const columns = await selectFresh<{ name: string }>(sql`
    SELECT name FROM system.columns
    WHERE database = currentDatabase() AND table = ${param("String", table)} AND default_kind != 'MATERIALIZED' ORDER BY position`);
  return columns.map(({ name }) => name);
}
