import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { clusterName } from "../clickhouse/cluster-name";
import { selectFresh } from "../clickhouse/select";
import { sql, trusted } from "../clickhouse/sql";
import type { StoredDataset } from "./catalogue";
import { selectRows } from "./select-rows";

/** ClickHouse fails on a shard that is down, but not on one that has been emptied or taken out of the cluster. */
export async function requireAllRows(datasets: StoredDataset[], signal?: AbortSignal): Promise<void> {
  if (!clusterName()) return;
  await Promise.all(
    datasets.map(async (dataset) => {
      const query = sql`SELECT count() AS rows FROM ${trusted(dataset.kind)} WHERE ${selectRows([dataset])}`;
      const [{ rows } = { rows: 0 }] = await selectFresh<{ rows: number }>(query, { signal });
      if (rows === dataset.rows) return;
      throw new Refusal(
        `The cluster's shards hold ${formatCount(rows)} of the ${formatCount(dataset.rows)} rows of "${dataset.name}". Bring back the lost shard, or import it again.`,
        "unavailable",
      );
    }),
  );
}
