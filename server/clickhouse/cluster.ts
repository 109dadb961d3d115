// On a cluster, `billboards` and `places` are Distributed tables over a second database on every node.
// All other tables stay on the node that CLICKHOUSE_URL names.

import type { ClickHouseClient } from "@clickhouse/client";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import { isRefusal, Refusal } from "@/lib/refusal";
import { ask } from "./ask";
import { clusterName } from "./cluster-name";
import { getShardDatabaseName, OWNER_TABLE, onEveryNode } from "./cluster-nodes";
import { appliedMigrations, SCHEMA_VERSION } from "./migrate";
import { plainError } from "./plain-error";
import { clientFor, getDatabaseName } from "./server-address";
import { param, render, sql, trusted } from "./sql";

/** Checks that the database and the setting agree, and gives the nodes the tables that they lack. */
export async function joinCluster(home: ClickHouseClient, url: URL): Promise<void> {
  const tables = await ask<{ name: string; engine: string }>(
    home,
    sql`SELECT name, engine_full AS engine FROM system.tables WHERE database = currentDatabase()`,
  );
  if (tables.some(({ name }) => name === OWNER_TABLE))
    throw new Refusal('This database is one shard of another. Take "_shard" off its name in CLICKHOUSE_URL.');
  const stored = tables.find(({ name }) => name === "billboards");
  const storedOn = /^Distributed\('([^']+)'/.exec(stored?.engine ?? "")?.[1];
  if (stored && storedOn !== clusterName()) {
    throw new Refusal(
      storedOn
        ? `This database is on the cluster "${storedOn}". Set CLICKHOUSE_CLUSTER to that.`
        : "This database was made without a cluster. Back it up without CLICKHOUSE_CLUSTER, and restore it into a new one.",
    );
  }
  if (!clusterName()) return;

  await checkCluster(home);
  const isUpToDate = (await appliedMigrations(home)) === SCHEMA_VERSION;
  await onEveryNode(home, url, []).catch((error) => {
    // Another replica may stand in for a node that is down. If none can, each search says so.
    const failure = plainError(error);
    if (!(isUpToDate && isRefusal(failure) && failure.code === "unavailable")) throw failure;
  });
  // These must exist before the migrations run here, which would otherwise create local tables of the same names.
  if (!isUpToDate) await createDistributedTables(url);
}

async function createDistributedTables(url: URL): Promise<void> {
  // From inside the shard's database, as AS takes no parameter.
  const shard = clientFor(url, { database: getShardDatabaseName(url) });
  try {
    for (const table of DATASET_KINDS) {
      const statement = sql`
        CREATE TABLE IF NOT EXISTS ${param("Identifier", getDatabaseName(url))}.${trusted(table)} AS ${trusted(table)}
        ENGINE = Distributed(${param("String", clusterName())}, ${param("String", getShardDatabaseName(url))}, ${param("String", table)}, intHash32(key))`;
      await shard.command(render(statement));
    }
  } finally {
    await shard.close();
  }
}

async function checkCluster(home: ClickHouseClient): Promise<void> {
  const nodes = await ask<{ replica_num: number; internal_replication: number; is_local: number }>(
    home,
    sql`SELECT replica_num, internal_replication, is_local FROM system.clusters WHERE cluster = ${param("String", clusterName())}`,
  );
  if (!nodes.some((node) => node.is_local)) {
    throw new Refusal(
      `The server in CLICKHOUSE_URL is in no cluster named "${clusterName()}". Check CLICKHOUSE_CLUSTER.`,
    );
  }
  if (nodes.some((node) => node.replica_num > 1 && node.internal_replication)) {
    throw new Refusal(
      `The cluster "${clusterName()}" has internal_replication, so only one replica would get each row. Name a cluster without it.`,
    );
  }
}
