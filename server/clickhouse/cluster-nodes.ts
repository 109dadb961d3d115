import type { ClickHouseClient, ClickHouseError } from "@clickhouse/client";
import { Refusal } from "@/lib/refusal";
import { ask } from "./ask";
import { clusterName } from "./cluster-name";
import { migrate } from "./migrate";
import { clientFor, getDatabaseName, prepareDatabase } from "./server-address";
import { param, render, type Sql, sql, trusted } from "./sql";

/** Records which database owns a shard's rows. Any other would take them for orphans and delete them. */
export const OWNER_TABLE = "shard_owner";

export const getShardDatabaseName = (url: URL): string => `${getDatabaseName(url)}_shard`;

interface Node {
  address: URL;
  shard: number;
  client: ClickHouseClient;
}

/** Checks every node, then runs the statements in each one's shard database. Unlike ON CLUSTER, that needs no Keeper. */
export async function onEveryNode(home: ClickHouseClient, url: URL, statements: Sql[]): Promise<void> {
  const nodes = await listNodes(home, url);
  try {
    await claim(nodes, await readIdentity(home), getShardDatabaseName(url));
    for (const { client } of nodes) {
      await migrate(client);
      for (const statement of statements) await client.command(render(statement));
    }
  } finally {
    await Promise.all(nodes.map(({ client }) => client.close()));
  }
}

async function readIdentity(home: ClickHouseClient): Promise<string> {
  const query = sql`SELECT uuid FROM system.tables WHERE database = currentDatabase() AND name = 'migrations'`;
  return (await ask<{ uuid: string }>(home, query))[0]?.uuid ?? "";
}

async function claim(nodes: Node[], identity: string, database: string): Promise<void> {
  const table = trusted(OWNER_TABLE);
  const [unclaimed, shardsWithRows]: [Node[], Set<number>] = [[], new Set()];
  for (const node of nodes) {
    await prepareDatabase(node.address, database, "Nearboard must be able to reach every node of the cluster.");
    await node.client.command(
      render(
        sql`CREATE TABLE IF NOT EXISTS ${table} (id String) ENGINE = MergeTree ORDER BY id SETTINGS fsync_after_insert = 1`,
      ),
    );
    const owners = await ask<{ id: string }>(node.client, sql`SELECT id FROM ${table}`);
    if (owners.some(({ id }) => id !== identity))
      throw new Refusal(
        "Another node of this cluster holds this database's catalogue. Put that node in CLICKHOUSE_URL.",
      );
    if (owners.length === 0) unclaimed.push(node);
    const parts = sql`SELECT 1 FROM system.tables WHERE database = currentDatabase() AND name IN ('billboards', 'places') AND total_rows > 0`;
    if ((await ask(node.client, parts)).length > 0) shardsWithRows.add(node.shard);
  }
  // ClickHouse passes over a replica that has no tables, but would answer from one whose tables are empty.
  const empty = unclaimed.find(({ shard }) => shardsWithRows.has(shard));
  if (empty) {
    throw new Refusal(
      `The replica at ${empty.address.host} lacks its shard's rows. Take it out of the cluster, or restore a backup into a new database.`,
      "unavailable",
    );
  }
  for (const { client } of unclaimed)
    await client.command(render(sql`INSERT INTO ${table} SELECT ${param("String", identity)}`));
}

async function listNodes(home: ClickHouseClient, url: URL): Promise<Node[]> {
  const cluster = param("String", clusterName());
  const listed = await ask<{ host: string; shard: number }>(
    home,
    sql`SELECT host_name AS host, shard_num AS shard FROM system.clusters WHERE cluster = ${cluster} ORDER BY shard_num, replica_num`,
  );
  const portName = param("String", url.protocol === "https:" ? "https_port" : "http_port");
  const ports = await ask<{ port: number }>(
    home,
    sql`SELECT getServerPort(${portName}) AS port FROM clusterAllReplicas(${cluster}, system.one) ORDER BY _shard_num`,
  ).catch((error: Partial<ClickHouseError>) => {
    // 26.9 and later pass the three pins below to no shard. A node whose profile sets one fails so, or gives no row.
    if (error.type === "NOT_FOUND_COLUMN_IN_BLOCK") return [];
    throw error;
  });
  if (ports.length !== listed.length) {
    throw new Refusal(
      `The cluster "${clusterName()}" lists a node twice, or a node's profile sets limit, offset or additional_result_filter.`,
    );
  }
  return listed.map(({ host, shard }, index) => {
    const address = Object.assign(new URL(url), {
      hostname: host.includes(":") ? `[${host}]` : host,
      port: ports[index]?.port,
    });
    return { address, shard, client: clientFor(address, { database: getShardDatabaseName(url) }) };
  });
}
