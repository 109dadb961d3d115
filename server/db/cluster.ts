// On a cluster, `billboards` and `places` are Distributed tables over a second database on every node.
// All other tables stay on the node that CLICKHOUSE_URL names.

import type { ClickHouseClient } from "@clickhouse/client";
import { DATASET_KINDS } from "@/lib/dataset";
import { isRefusal, Refusal } from "@/lib/refusal";
import { clusterName } from "./cluster-name";
import { appliedMigrations, migrate, SCHEMA_VERSION } from "./migrate";
import { plainError } from "./plain-error";
import { clientFor, databaseOf, prepareDatabase } from "./server-address";
import { param, render, type Sql, sql, trusted } from "./sql";

const cluster = (): Sql => param("String", clusterName());
const shardDatabaseOf = (url: URL): string => `${databaseOf(url)}_shard`;

async function ask<Row>(client: ClickHouseClient, query: Sql): Promise<Row[]> {
  return (await client.query({ ...render(query), format: "JSONEachRow" })).json<Row>();
}

/** Checks that the database and the setting agree, and gives the nodes the tables that they lack. */
export async function joinCluster(home: ClickHouseClient, url: URL): Promise<void> {
  const [stored] = await ask<{ engine: string }>(
    home,
    sql`SELECT engine_full AS engine FROM system.tables WHERE database = currentDatabase() AND name = 'billboards'`,
  );
  const storedOn = /^Distributed\('([^']+)'/.exec(stored?.engine ?? "")?.[1];
  if (stored && storedOn !== clusterName()) {
    throw new Refusal(
      storedOn
        ? `This database lies on the cluster "${storedOn}". Set CLICKHOUSE_CLUSTER to that.`
        : "This database was made without a cluster. Back it up without CLICKHOUSE_CLUSTER, and restore it into a new one.",
    );
  }
  if (!clusterName()) return;

  await checkCluster(home);
  if (!stored) await refuseSecondHome(home, url);
  const isUpToDate = (await appliedMigrations(home)) === SCHEMA_VERSION;
  await onEveryNode(home, url, migrate).catch((error) => {
    // Another replica may stand in for a node that is down. If none can, each search says so.
    const failure = plainError(error);
    if (!(isUpToDate && isRefusal(failure) && failure.code === "unavailable")) throw failure;
  });
  // Before the migrations run here, which then leave these tables be.
  if (!isUpToDate) await createDistributedTables(url);
}

async function createDistributedTables(url: URL): Promise<void> {
  // From inside the shard's database, as AS takes no parameter.
  const shard = clientFor(url, { database: shardDatabaseOf(url) });
  try {
    for (const table of DATASET_KINDS) {
      const statement = sql`
        CREATE TABLE IF NOT EXISTS ${param("Identifier", databaseOf(url))}.${trusted(table)} AS ${trusted(table)}
        ENGINE = Distributed(${cluster()}, ${param("String", shardDatabaseOf(url))}, ${param("String", table)}, intHash32(key))`;
      await shard.command(render(statement));
    }
  } finally {
    await shard.close();
  }
}

async function checkCluster(home: ClickHouseClient): Promise<void> {
  const nodes = await ask<{ replica_num: number; internal_replication: number; is_local: number }>(
    home,
    sql`SELECT replica_num, internal_replication, is_local FROM system.clusters WHERE cluster = ${cluster()}`,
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

/** A second node's catalogue would know none of the shards' rows, and its sweep would drop them. */
async function refuseSecondHome(home: ClickHouseClient, url: URL): Promise<void> {
  const homesIn = (tables: Sql): Promise<unknown[]> =>
    ask(home, sql`SELECT 1 FROM ${tables} WHERE database = ${param("String", databaseOf(url))} AND name = 'catalogue'`);
  // In this order, a command that is setting up this same node cannot be taken for another.
  const anywhere = await homesIn(sql`clusterAllReplicas(${cluster()}, system.tables)`);
  if (anywhere.length > (await homesIn(sql`system.tables`)).length) {
    throw new Refusal("Another node of this cluster holds this database's catalogue. Put that node in CLICKHOUSE_URL.");
  }
}

/** Runs `work` in each node's shard database. Unlike ON CLUSTER, that needs no Keeper. */
export async function onEveryNode(
  home: ClickHouseClient,
  url: URL,
  work: (node: ClickHouseClient) => Promise<unknown>,
): Promise<void> {
  const database = shardDatabaseOf(url);
  for (const address of await nodeAddresses(home, url)) {
    await prepareDatabase(address, database, "Nearboard must be able to reach every node of the cluster.");
    const node = clientFor(address, { database });
    await work(node).finally(() => node.close());
  }
}

async function nodeAddresses(home: ClickHouseClient, url: URL): Promise<URL[]> {
  const hosts = await ask<{ host: string }>(
    home,
    sql`SELECT host_name AS host FROM system.clusters WHERE cluster = ${cluster()} ORDER BY shard_num, replica_num`,
  );
  const portName = param("String", url.protocol === "https:" ? "https_port" : "http_port");
  const ports = await ask<{ port: number }>(
    home,
    sql`SELECT getServerPort(${portName}) AS port FROM clusterAllReplicas(${cluster()}, system.one) ORDER BY _shard_num`,
  );
  if (ports.length !== hosts.length) throw new Refusal(`The cluster "${clusterName()}" lists a node twice.`);
  return hosts.map(({ host }, index) =>
    Object.assign(new URL(url), { hostname: host.includes(":") ? `[${host}]` : host, port: ports[index]?.port }),
  );
}
