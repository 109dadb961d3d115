import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { freePort, whenReady } from "@/bench/processes";
import { engineCommand } from "@/server/clickhouse/engine/engine-command";
import { scratchFolder } from "./fixtures";
import { startGentleRelay } from "./gentle-relay";

const PASSWORD = "cluster-password";

/**
 * Real ClickHouse nodes on loopback. `clusters` maps each name to its shards, and each shard to the numbers
 * of its replicas. The app's user has only the grants that docs/cluster.md lists, and `profile` as its settings.
 */
export async function startNodes(count, clusters, profile = {}) {
  const nodes = [];
  for (let index = 0; index < count; index++)
    nodes.push({ http: await freePort(), tcp: await freePort(), relay: await freePort() });
  // A node knows itself by its own port.
  const replica = (index, self) =>
    `<replica><host>127.0.0.1</host><port>${nodes[index][index === self ? "tcp" : "relay"]}</port><user>nearboard</user><password>${PASSWORD}</password></replica>`;
  const servers = (self) =>
    Object.entries(clusters).map(
      ([name, shards]) =>
        `<${name}>${shards.map((shard) => `<shard>${shard.map((index) => replica(index, self)).join("")}</shard>`).join("")}</${name}>`,
    );
  const grants = readFileSync("docs/cluster.md", "utf8").matchAll(/^(GRANT .*) TO nearboard;$/gm);
  const rights = `<grants>${[...grants].map(([, grant]) => `<query>${grant}</query>`).join("")}</grants>`;
  const local = (name) => `<networks><ip>127.0.0.1</ip></networks><profile>${name}</profile>`;
  const settings = Object.entries(profile).map(([name, value]) => `<${name}>${value}</${name}>`);

  return Promise.all(
    nodes.map(async ({ http, tcp, relay }, self) => {
      const folder = scratchFolder();
      writeFileSync(
        `${folder}/config.xml`,
        `<clickhouse>
          <listen_host>127.0.0.1</listen_host><http_port>${http}</http_port><tcp_port>${tcp}</tcp_port>
          <remote_servers>${servers(self).join("")}</remote_servers>
          <users_config>config.xml</users_config><profiles><default/><app>${settings.join("")}</app></profiles><quotas><default/></quotas>
          <users><default><password/>${local("default")}</default><nearboard><password>${PASSWORD}</password>${local("app")}${rights}</nearboard></users>
        </clickhouse>`,
      );
      const { program, args, env } = await engineCommand(`${folder}/store`);
      const withTcp = args.map((arg) => arg.replace("SYSTEM START LISTEN HTTP;", "SYSTEM START LISTEN TCP; $&"));
      let running;
      const node = {
        getUrl: (database) => `http://nearboard:${PASSWORD}@127.0.0.1:${http}/${database}`,
        /** As the node's administrator. */
        async query(text) {
          const response = await fetch(`http://127.0.0.1:${http}`, { method: "POST", body: text });
          const answer = (await response.text()).trim();
          return response.ok ? answer : Promise.reject(new Error(answer));
        },
        async start() {
          // It ends with its input, and so with the tests.
          const child = spawn(program, withTcp, { cwd: folder, env, stdio: ["pipe", "ignore", "inherit"] });
          running = { child, ended: once(child, "exit") };
          await whenReady(() => node.query("SELECT 1"));
          running.relay = await startGentleRelay(relay, tcp);
        },
        async kill() {
          running.relay.stop();
          running.child.kill("SIGKILL");
          await running.ended;
        },
      };
      await node.start();
      return node;
    }),
  );
}
