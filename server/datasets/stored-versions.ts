import { DATASET_KINDS } from "@/lib/dataset-kind";
import { selectFresh } from "../clickhouse/select";
import { joinSql, param, sql, trusted } from "../clickhouse/sql";
import { execute, executeOnShards } from "../clickhouse/write";

const SIDE_TABLES = ["contenders", "place_groups", "rejects"];
export const VERSIONED_TABLES = [...DATASET_KINDS, ...SIDE_TABLES];

/** The versions that have rows in any table, published or not. */
export async function storedVersions(): Promise<number[]> {
  const each = VERSIONED_TABLES.map((table) => sql`SELECT version FROM ${trusted(table)} GROUP BY version`);
  return (await selectFresh<{ version: number }>(joinSql(each, " UNION DISTINCT "))).map(({ version }) => version);
}

export async function dropVersion(version: number): Promise<void> {
  const partitions = [0, 1].map((edited) => param("String", `${version}-${edited}`));
  await executeOnShards(
    ...DATASET_KINDS.flatMap((table) =>
      partitions.map((id) => sql`ALTER TABLE ${trusted(table)} DROP PARTITION ID ${id}`),
    ),
  );
  for (const table of SIDE_TABLES)
    await execute(sql`ALTER TABLE ${trusted(table)} DROP PARTITION ${param("UInt64", version)}`);
}
