import { DEMO_NAME } from "@/lib/dataset";
import { selectFresh } from "@/server/clickhouse/select";
import { param, sql } from "@/server/clickhouse/sql";
import { currentDatasets, readCatalogue } from "@/server/datasets/catalogue";

/** The demo's megabytes: its partitions in every table, and the tables that are named for one of its versions. */
export async function measureDisk(): Promise<number> {
  const demo = currentDatasets(await readCatalogue()).filter(({ name }) => name === DEMO_NAME);
  const versions = param(
    "Array(String)",
    demo.map(({ version }) => String(version)),
  );
  const [row] = await selectFresh<{ bytes: number }>(sql`
    SELECT
      (SELECT sum(bytes_on_disk) FROM system.parts
        WHERE active AND has(${versions}, splitByChar('-', partition_id)[1]))
      + (SELECT ifNull(sum(total_bytes), 0) FROM system.tables
        WHERE storage_policy != '' AND multiSearchAny(name, ${versions})) AS bytes`);
  if (!row) throw new Error("ClickHouse did not say how large the demo is.");
  return row.bytes / 2 ** 20;
}
