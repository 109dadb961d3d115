import { DATASET_KINDS } from "@/lib/dataset";
import { fillReserve } from "../clickhouse/engine/disk-reserve";
import { selectFresh } from "../clickhouse/select";
import { isEmbedded } from "../clickhouse/server-address";
import { joinSql, param, sql, trusted } from "../clickhouse/sql";
import { execute, executeWherePointsLie } from "../clickhouse/write";
import { dataFolder } from "../folders";
import { readCatalogue } from "./catalogue";
import { dropScratchTable, livingLeases, scratchName } from "./lease";

const SIDE_TABLES = ["billboard_cells", "contenders", "place_groups", "rejects", "edits"];
export const VERSIONED_TABLES = [...DATASET_KINDS, ...SIDE_TABLES];

/** Drops the rows of versions replaced before the grace period, and whatever a process that died has left. */
export async function sweepVersions(): Promise<void> {
  // Read in this order, a version that is being published meanwhile is in one list or the other.
  const stored = await storedVersions();
  const scratch = await selectFresh<{ name: string }>(
    sql`SELECT name FROM system.tables WHERE database = currentDatabase() AND match(name, '^scratch_[0-9]+$')`,
  );
  const leases = await livingLeases();
  const wanted = new Set([...leases, ...(await readCatalogue()).map(({ version }) => version)]);
  for (const { name } of scratch) if (!leases.map(scratchName).includes(name)) await dropScratchTable(name);
  for (const version of stored) if (!wanted.has(version)) await dropVersion(version);
  if (isEmbedded()) fillReserve(dataFolder());
}

/** The versions that have rows in any table, published or not. */
export async function storedVersions(): Promise<number[]> {
  const each = VERSIONED_TABLES.map((table) => sql`SELECT version FROM ${trusted(table)} GROUP BY version`);
  return (await selectFresh<{ version: number }>(joinSql(each, " UNION DISTINCT "))).map(({ version }) => version);
}

export async function dropVersion(version: number): Promise<void> {
  const partitions = [0, 1].map((edited) => param("String", `${version}-${edited}`));
  await executeWherePointsLie(
    ...DATASET_KINDS.flatMap((table) =>
      partitions.map((id) => sql`ALTER TABLE ${trusted(table)} DROP PARTITION ID ${id}`),
    ),
  );
  for (const table of SIDE_TABLES)
    await execute(sql`ALTER TABLE ${trusted(table)} DROP PARTITION ${param("UInt64", version)}`);
}
